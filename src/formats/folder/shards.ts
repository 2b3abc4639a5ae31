import { groupBy } from 'es-toolkit';
import { basename } from 'node:path';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { type Input, isFolder } from '../format';
import { isOtherTable, isTable } from '../registry';
import { MissingField } from '../row';
import { fileOf, findFiles, listFiles, USUAL } from './folder';

/** What describes a dataset, and is none of its data. */
const CARD =
  /^(?:read_?me|licen[cs]e|copying|notice|change(?:s|log)|citation|authors|data_?(?:set_?)?(?:card|sheet)|manifest|requirements|\w*sums?)\b/i;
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
  if (input.asked) return listFiles(input);
  const files = (await findFiles(input.path)).filter((path) => !input.isExcluded?.(path));
  const documents = files.filter((path) => isDocument(path) && !CARD.test(basename(path)));
  const tables = files.filter((path) => isTable(path) || isOtherTable(path));
  const tellOf = (unread: string[], noun: string, remedy: string): void => {
    if (unread.length === 0) return;
    const example = unread.length > 1 ? `such as ${unread[0]}` : unread[0];
    onNotice?.(`Not read: ${count(unread.length, noun)}, ${example}. ${remedy}`);
  };

  const candidates = tables.length > documents.length ? tables : [];
  const { shards, lacking } = await findShards(candidates.map((path) => fileOf(input, path)));
  const chosen = new Set(shards.length > documents.length ? shards.map(({ path }) => path) : []);
  const others = tables.filter((path) => !chosen.has(path) && !PLAIN_JSON.test(path));
  if (chosen.size > 0) {
    tellOf(others, 'table', `It has no "${input.fields[0]}".`);
    tellOf(documents, 'document', 'To read the documents instead, give --input-format text.');
    return shards;
  }
  if (documents.length === 0 && lacking) throw lacking;
  tellOf(others, 'table', 'To read the tables instead, give their --input-format.');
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
  for (const kind of Object.values(kinds)) {
    for (const table of kind) {
      const error = await probe(table);
      if (error && PLAIN_JSON.test(table.path))
        lackingJson ??= error instanceof MissingField ? error : undefined;
      else if (error instanceof MissingField) lacking ??= error;
      else {
        for (const each of kind) shards.add(each);
        break;
      }
    }
  }
  return { shards: tables.filter((table) => shards.has(table)), lacking: lacking ?? lackingJson };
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
