import { partition } from 'es-toolkit';
import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { nameWithin, realPathOf } from '../../base/files';
import { WORK_FILES } from '../../base/partialPaths';
import { count, nameSome } from '../../base/wording';
import { codecFor } from '../bytes/codec';
import { HTML } from '../documents/html';
import { PDF } from '../documents/pdf';
import { MARKDOWN, TEXT } from '../documents/text';
import type { Input } from '../format';
import { formatOfFile, FORMATS, isNamedAs, isOtherTable, isTable } from '../registry';
import { findShards } from './findShards';
import { partsOfSavedPages } from './savedPages';
import { refuseLoggedTables } from './tableFormats';

/** The default of the editor's `winnow.exclude`. */
export const USUAL_EXCLUDES = [
  '**/node_modules/**',
  '**/requirements*.txt',
  '**/CMakeLists.txt',
  '**/robots.txt',
  '**/LICENSE*',
];
const PROSE = [TEXT, MARKDOWN];
/** The names of files that describe a dataset and are not part of its data. */
const CARD =
  /^(?:read_?me|licen[cs]e|copying|notice|change(?:s|log)|citation|authors|data_?(?:set_?)?(?:card|sheet)|manifest|requirements|\w*sums?)\b/i;
const METADATA =
  /^(?:dataset_(?:infos?|dict)\.json|state\.json|_\w+)$|\.(?:removals\.jsonl|winnow-review)$/;
const DESCRIBES = 'Describing the data';

/** A folder's files, sorted by name. Hidden files and `node_modules` are ignored. */
export interface Contents {
  documents: Input[];
  shards: Input[];
  /** A message that counts the files which are not read, and says why. */
  notice?: string;
  /** The error for tables that lack the text field. It lists the fields that they have. */
  lacking?: UserError;
}

/** Decides which of a folder's files are read, and in which format. */
export async function listFolder(folder: Input): Promise<Contents> {
  const { path: root, asked, editing, fields } = folder;
  const files = await Selection.of(root);
  const isPartOfPage = partsOfSavedPages(files.paths.filter((path) => isNamedAs(HTML, path)));
  const formats = !asked ? FORMATS : PROSE.includes(asked) ? PROSE : [asked];
  const isUsuallyExcluded = picomatch(USUAL_EXCLUDES);
  files.leaveOut(
    asked ? `Not ${asked.name}` : 'In a format that Winnow does not read',
    (path) => !formats.some((each) => isNamedAs(each, path)) && !(!asked && isOtherTable(path)),
  );
  const excluded = files.leaveOut(
    'Excluded',
    (path) => isUsuallyExcluded(nameWithin(root, path)) || folder.isExcluded?.(path),
  );
  files.leaveOut('Parts of a saved page', isPartOfPage);
  if (editing === 'in place') await leaveOutLinks(files, root);
  const isDolmaSet = files.paths.some((path) => nameWithin(root, path).startsWith('documents/'));
  files.leaveOut(
    DESCRIBES,
    (path) =>
      METADATA.test(basename(path)) ||
      (isDolmaSet && isAnyTable(path) && nameWithin(root, path).startsWith('attributes/')),
  );

  // If there are no documents, unsupported tables stay in the list, so that they raise an error
  // instead of being copied uncleaned.
  if (files.paths.some(isDocument))
    files.leaveOut('Tables in a format that Winnow does not read', isOtherTable);
  const tables = files.paths.filter(isAnyTable).map((path) => fileOf(folder, path));
  const found = await findShards(tables);
  const shards = asked && found.shards.length < tables.length ? tables : found.shards;
  if (found.lacking && shards.length === 0 && !files.paths.some(isDocument)) throw found.lacking;
  const shardPaths = new Set(shards.map(({ path }) => path));
  files.leaveOut(`Without "${fields[0]}"`, (path) => isAnyTable(path) && !shardPaths.has(path));
  if (shards.length > 0) files.leaveOut(DESCRIBES, (path) => isCard(path) || isNamedAs(PDF, path));

  if (editing && !asked) {
    const isTaken = files.paths.some(isProse) ? isProse : isAnyTable;
    files.leaveOut('Taken only if --input-format names them', (path) => !isTaken(path));
  }
  const notice = files.describeLeftOut();
  if (files.paths.length === 0) {
    const remedy = excluded.length > 0 ? ' An excluded file is read if you name it.' : '';
    throw new UserError(`${root} holds no file to read. ${notice ?? 'It is empty.'}${remedy}`);
  }
  const taken = new Set(files.paths);
  const chosen = shards.filter(({ path }) => taken.has(path));
  await refuseLoggedTables(chosen.map(({ path }) => path));
  const documents = files.paths.filter((path) => !shardPaths.has(path));
  return {
    documents: documents.map((path) => fileOf(folder, path)),
    shards: chosen,
    notice,
    lacking: found.lacking,
  };
}

/** A folder's files, less those that were left out for some reason. */
class Selection {
  readonly #leftOut = new Map<string, string[]>();

  static async of(root: string): Promise<Selection> {
    const names = await glob('**', { cwd: root, ignore: ['**/node_modules/**', ...WORK_FILES] });
    return new Selection(names.sort().map((name) => join(root, name)));
  }

  private constructor(public paths: string[]) {}

  leaveOut(reason: string, isUnwanted: (path: string) => boolean | undefined): string[] {
    const [unwanted, rest] = partition(this.paths, (path) => Boolean(isUnwanted(path)));
    this.paths = rest;
    if (unwanted.length > 0)
      this.#leftOut.set(reason, [...(this.#leftOut.get(reason) ?? []), ...unwanted]);
    return unwanted;
  }

  describeLeftOut(): string | undefined {
    const total = [...this.#leftOut.values()].flat().length;
    const reasons = [...this.#leftOut].map(([reason, paths]) => `${reason}: ${nameSome(paths)}.`);
    return total > 0 ? `Not read: ${count(total, 'file')}. ${reasons.join(' ')}` : undefined;
  }
}

/**
 * Leaves out linked files, since a link's target is either outside the folder or listed under its
 * own name.
 */
async function leaveOutLinks(files: Selection, root: string): Promise<void> {
  const realRoot = await realPathOf(root);
  const linked = new Set<string>();
  for (const path of files.paths)
    if (relative(realRoot, await realPathOf(path)) !== relative(root, path)) linked.add(path);
  files.leaveOut('Behind a link, which --write does not follow', (path) => linked.has(path));
}

function fileOf(folder: Input, path: string): Input {
  const format = folder.asked ?? formatOfFile(path);
  const codec = format.encoding ? codecFor(format.encoding) : folder.codec;
  const pageOptions = { ...folder.pageOptions, baseUrl: addressWithin(folder, path) };
  return { ...folder, path, folder: folder.path, format, codec, pageOptions };
}

/** `--base-url` is the address of the folder, as in a mirror of a site. */
function addressWithin({ path: root, pageOptions }: Input, path: string): string | undefined {
  const base = pageOptions?.baseUrl;
  const name = nameWithin(root, path).split('/').map(encodeURIComponent).join('/');
  return base && new URL(name, base.replace(/\/?$/, '/')).href;
}

function isAnyTable(path: string): boolean {
  return isTable(path) || isOtherTable(path);
}

function isProse(path: string): boolean {
  return PROSE.some((format) => isNamedAs(format, path));
}

function isCard(path: string): boolean {
  return isProse(path) && CARD.test(basename(path));
}

function isDocument(path: string): boolean {
  return !isAnyTable(path) && !isCard(path);
}
