import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { WORK_FILES } from '../../base/partialPaths';
import type { Format, Input } from '../format';
import { endingsOf, formatOfFile } from '../registry';
import { changedBytes, isChanged, type Piece, type Row } from '../row';
import { nameWithin, stageFolder } from './staging';

/** Each document under a folder is a row, in order of name. */
export const FOLDER: Format = {
  name: 'folder',
  holds: 'folder',
  endings: [],
  source: readFolder,
  async sink(output) {
    const { path, codec } = output.input;
    const folder = await stageFolder(output);
    return {
      ...folder,
      async write(change) {
        if (!isChanged(change)) return;
        const { row, bytes: before } = change.piece;
        const after = change.drop ? undefined : changedBytes(change, codec);
        await folder.write({ name: nameWithin(path, row!.path), before, after });
      },
    };
  },
};

/** The documents under a folder, or its tables if a table's format was asked for. */
export async function listFiles(folder: Input): Promise<Input[]> {
  const { path, asked, isExcluded } = folder;
  const tables = asked?.holds === 'table' ? asked : undefined;
  const names = await glob(
    (tables?.endings ?? endingsOf('document')).map((ending) => `**/*${ending}`),
    { cwd: path, ignore: ['**/node_modules/**', ...WORK_FILES], caseSensitiveMatch: false },
  );
  const files = names.sort().map((name) => join(path, name));
  const included = files.filter((file) => !isExcluded?.(file));
  if (included.length > 0) {
    return included.map((file) => ({ ...folder, path: file, format: asked ?? formatOfFile(file) }));
  }
  if (files.length > 0) {
    throw new UserError(`The project file excludes all of ${path}. Give --no-project to read it.`);
  }
  throw new UserError(
    tables
      ? `${path} holds no ${tables.name} files.`
      : `${path} holds no text or Markdown files. If it holds datasets, give their --input-format.`,
  );
}

async function* readFolder(folder: Input): AsyncGenerator<Piece> {
  const { name, holds } = folder.asked ?? formatOfFile(folder.path);
  if (holds === 'table') {
    const remedy = folder.asked ? ' one at a time' : `, or --input-format ${name}`;
    throw new UserError(`${folder.path} is a folder. Give its ${name} files${remedy}.`);
  }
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
