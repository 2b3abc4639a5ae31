import { groupBy } from 'es-toolkit';
import { basename, relative } from 'node:path';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { type Input, isFolder } from '../format';
import { isOtherTable, isTable } from '../registry';
import { MissingField } from '../row';
import { DamagedArray } from '../rows/jsonArray';
import { fileOf, findFiles, listFiles, USUAL } from './folder';

/** What describes a dataset, and is none of its data. */
const CARD =
  /^(?:read_?me|licen[cs]e|copying|notice|change(?:s|log)|citation|authors|data_?(?:set_?)?(?:card|sheet)|manifest|requirements|\w*sums?)\b/i;
const METADATA =
  /^(?:dataset_(?:infos?|dict)\.json|state\.json|_\w+)$|\.(?:removals\.jsonl|winnow-review)$/;
/** Beside a card, this many documents are taken for more of it. */
const BESIDE_CARD = 3;
const NAMED = 5;
/** Mostly settings and metadata. Only its content shows it to be a shard. */
const PLAIN_JSON = /\.json$/i;

/** One of `count` fixed shares of the files. */
export interface Share {
  index: number;
  count: number;
}

type Notify = (message: string) => void;

/** A folder of shards stands for those. Any other input stands for itself. */
export async function splitIntoShards(input: Input, onNotice?: Notify): Promise<Input[]> {
  if (!isFolder(input) || input.asked?.holds === 'document') return [input];
  const all = (await findFiles(input.path)).filter((path) => !input.isExcluded?.(path));
  const hasDocuments = all.some((path) => /^documents[\\/]/.test(relative(input.path, path)));
  const isAttributes = (path: string): boolean =>
    hasDocuments && /^attributes[\\/]/.test(relative(input.path, path));
  const isCard = (path: string): boolean => !isTable(path) && CARD.test(basename(path));
  const files = all.filter(
    (path) => !isCard(path) && !METADATA.test(basename(path)) && !isAttributes(path),
  );
  const tellOf = (unread: string[], remedy: string): void => {
    const names = unread.slice(0, NAMED).join(', ') + (unread.length > NAMED ? ', …' : '');
    if (unread.length > 0)
      onNotice?.(`Not read: ${count(unread.length, 'file')}, ${names}. ${remedy}`);
  };

  const documents = files.filter(isDocument).length;
  const rivals = documents - (all.some(isCard) ? Math.min(documents, BESIDE_CARD) : 0);
  const tables = files.filter((path) => isTable(path) || isOtherTable(path));
  const candidates = input.asked
    ? await listFiles(input)
    : (tables.length > rivals ? tables : []).map((path) => fileOf(input, path));
  const { shards, lacking } = await findShards(candidates);
  if (input.asked || shards.length > rivals) {
    const chosen = input.asked && shards.length < candidates.length ? candidates : shards;
    const paths = new Set(chosen.map(({ path }) => path));
    tellOf(
      files.filter((path) => !paths.has(path)),
      `Only tables with "${input.fields[0]}" are, unless --input-format names another format.`,
    );
    return chosen;
  }
  if (documents === 0 && lacking) throw lacking;
  tellOf(
    tables.filter((path) => !PLAIN_JSON.test(path)),
    'To read the tables instead of the documents, give their --input-format.',
  );
  return [input];
}

/** A folder of documents too stands for its files. */
export async function splitIntoFiles(inputs: readonly Input[]): Promise<Input[]> {
  const lists = inputs.map(async (input) => (isFolder(input) ? listFiles(input) : input));
  return (await Promise.all(lists)).flat();
}

/** Share 0 is share N too, so that a job array may count from 0 or from 1. */
export function takeShare<Item>(items: readonly Item[], share?: Share): Item[] {
  return items.filter((_, i) => !share || i % share.count === share.index % share.count);
}

function isDocument(path: string): boolean {
  return USUAL.some(({ endings }) => endings.some((ending) => path.toLowerCase().endsWith(ending)));
}

/**
 * A format's tables are left out only if they all lack the field, so that a damaged or odd shard
 * fails in its turn and is never copied as if it were clean.
 */
async function findShards(tables: Input[]): Promise<{ shards: Input[]; lacking?: UserError }> {
  const kinds = groupBy(tables, ({ path, format }) => (PLAIN_JSON.test(path) ? path : format.name));
  const shards = new Set<Input>();
  let [lacking, lackingJson]: (UserError | undefined)[] = [];
  let isSparse = false;
  for (const kind of Object.values(kinds)) {
    for (const table of kind) {
      const error = await probe(table);
      if (error && PLAIN_JSON.test(table.path) && !(error instanceof DamagedArray))
        lackingJson ??= error instanceof MissingField ? error : undefined;
      else if (error instanceof MissingField) lacking ??= error;
      else {
        for (const each of kind) shards.add(each);
        isSparse ||= !error;
        if (!error) break;
      }
    }
  }
  return {
    shards: tables.filter((table) => shards.has(table)).map((table) => ({ ...table, isSparse })),
    lacking: lacking ?? lackingJson,
  };
}

/** Why the first row cannot be read, if it cannot. */
async function probe(table: Input): Promise<UserError | undefined> {
  try {
    for await (const { row } of table.format.source(table)) if (row) break;
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
