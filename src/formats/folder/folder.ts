import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../base/errors';
import { nameWithin } from '../../base/files';
import type { ProseFormat } from '../../text/span';
import { writtenText } from '../conversion';
import type { Format, Input } from '../format';
import { unreadPage } from '../pages';
import { changedBytes, isChanged, type Piece, type Row } from '../row';
import { listFolder } from './contents';
import { stageFolder } from './staging';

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
          const after = Buffer.from(writtenText(change, output));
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
  const given = new Set<string>();
  const isTaken = (name: string): boolean =>
    given.has(name.toLowerCase()) || existsSync(join(folder, name));
  return (name) => {
    const ending = to === 'text' || /\.pdf$/i.test(name) ? '.txt' : '.md';
    let renamed = name.replace(/\.\w+$/, ending);
    for (let n = 1; isTaken(renamed); n++) renamed = `${name}${n > 1 ? `.${n}` : ''}${ending}`;
    given.add(renamed.toLowerCase());
    return renamed;
  };
}

export async function listDocuments(folder: Input): Promise<readonly Input[]> {
  const documents = folder.documents ?? (await listFolder(folder)).documents;
  if (documents.length > 0) return documents;
  throw new UserError(`${folder.path} is a folder of shards. Give its files one at a time.`);
}

async function* readFolder(folder: Input): AsyncGenerator<Piece> {
  const files = await listDocuments(folder);
  for (const [index, file] of files.entries()) {
    const place = { index, progress: (index + 1) / files.length };
    try {
      const unread = unreadPage(file);
      for await (const piece of unread ? [unread] : file.format.source(file))
        yield { ...piece, codec: file.codec, row: { ...piece.row!, ...place } };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const row: Row = { ...place, path: file.path, isFile: true, format: 'text', fields: {} };
      yield { bytes: Buffer.alloc(0), row: { ...row, problem: error.message } };
    }
  }
}
