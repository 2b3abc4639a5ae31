import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { WORK_FILES } from '../../base/partialPaths';
import type { ProseFormat } from '../../text/span';
import { convertedText } from '../conversion';
import { MARKDOWN, TEXT } from '../documents/text';
import type { Format, Input } from '../format';
import { formatOfFile, FORMATS } from '../registry';
import { changedBytes, isChanged, type Piece, type Row } from '../row';
import { nameWithin, stageFolder } from './staging';

export const USUAL = [TEXT, MARKDOWN];

/** Each document under a folder is a row, in order of name. */
export const FOLDER: Format = {
  name: 'folder',
  holds: 'folder',
  endings: [],
  source: readFolder,
  async sink(output) {
    const { path, codec } = output.input;
    const folder = await stageFolder(output);
    const rename = renamer(path, output.to);
    return {
      ...folder,
      async write(change) {
        const { row, bytes: before } = change.piece;
        const name = nameWithin(path, row!.path);
        if (row!.origin === 'converted' && !change.drop) {
          await folder.write({ name, before });
          const after = Buffer.from(convertedText(change, output.to));
          await folder.write({ name: rename(name), after });
        } else if (isChanged(change)) {
          const after = change.drop ? undefined : changedBytes(change, codec);
          await folder.write({ name, before, after });
        }
      },
    };
  },
};

/** Names converted files. `a.html` gives `a.md`, or `a.html.md` if that is taken, and then `a.html.2.md`. */
export function renamer(folder: string, to?: ProseFormat): (name: string) => string {
  const ending = to === 'text' ? '.txt' : '.md';
  const given = new Set<string>();
  const isTaken = (name: string): boolean =>
    given.has(name.toLowerCase()) || existsSync(join(folder, name));
  return (name) => {
    let renamed = name.replace(/\.\w+$/, ending);
    for (let n = 1; isTaken(renamed); n++) renamed = `${name}${n > 1 ? `.${n}` : ''}${ending}`;
    given.add(renamed.toLowerCase());
    return renamed;
  };
}

/** The text and Markdown files under a folder, or those of another format that was asked for. */
export async function listFiles(folder: Input): Promise<Input[]> {
  const { path, asked, isExcluded } = folder;
  const formats = asked && !USUAL.includes(asked) ? [asked] : USUAL;
  const files = await findFiles(path, formats);
  const included = files.filter((file) => !isExcluded?.(file));
  if (included.length > 0) {
    return included.map((file) => fileOf(folder, file));
  }
  if (files.length > 0) {
    throw new UserError(`The project file excludes all of ${path}. Give --no-project to read it.`);
  }
  if (formats !== USUAL) throw new UserError(`${path} holds no ${asked!.name} files.`);
  const other = (await findFiles(path, FORMATS)).at(0);
  const remedy = other
    ? ` For files like ${other}, give --input-format ${formatOfFile(other).name}.`
    : '';
  throw new UserError(`${path} holds no text or Markdown files, and no shards.${remedy}`);
}

export function fileOf(folder: Input, path: string): Input {
  return { ...folder, path, folder: folder.path, format: folder.asked ?? formatOfFile(path) };
}

/** In order of name, and none that is hidden. With no formats, every file. */
export async function findFiles(folder: string, formats?: readonly Format[]): Promise<string[]> {
  const names = await glob(
    formats?.flatMap(({ endings }) => endings.map((ending) => `**/*${ending}`)) ?? '**',
    { cwd: folder, ignore: ['**/node_modules/**', ...WORK_FILES], caseSensitiveMatch: false },
  );
  return names.sort().map((name) => join(folder, name));
}

async function* readFolder(folder: Input): AsyncGenerator<Piece> {
  const { asked, path } = folder;
  if (asked?.holds === 'table')
    throw new UserError(`${path} is a folder. Give its ${asked.name} files one at a time.`);
  const files = await listFiles(folder);
  for (const [index, file] of files.entries()) {
    const place = { index, progress: (index + 1) / files.length };
    try {
      for await (const piece of file.format.source(file))
        yield { ...piece, row: { ...piece.row!, ...place } };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const row: Row = { ...place, path: file.path, isFile: true, format: 'text', fields: {} };
      yield { bytes: Buffer.alloc(0), row: { ...row, problem: error.message } };
    }
  }
}
