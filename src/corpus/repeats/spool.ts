import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digestOf } from '../../base/digest';
import { fileError } from '../../base/files';
import { partialPath, sweepPartials } from '../../base/partialPaths';
import type { TextRow } from '../../formats/row';
import type { Analysis } from '../../scoring/analysis';
import type { Repeats } from '../pipeline';

const MAX_ROWS = 200_000;

interface Spool extends Pick<Repeats, 'recall'> {
  add: (row: TextRow, analysis: Analysis) => void;
}

/** A temporary file of the analyses made while learning, so that no row is scored twice. */
export async function openSpool(): Promise<Spool> {
  const base = join(tmpdir(), 'scores');
  await sweepPartials(base);
  const { path } = partialPath(base);
  const places = new Map<string, [offset: number, length: number]>();
  const keyOf = ({ path, index, field, text }: TextRow): string =>
    digestOf([path, index, field, text]).slice(0, 20);
  let size = 0;
  return {
    add(row, analysis) {
      if (places.size === MAX_ROWS) return;
      const bytes = serialize(analysis);
      try {
        writeFileSync(path, bytes, { flag: 'a', mode: 0o600 });
      } catch (error) {
        throw fileError(`Cannot write ${path}`, error);
      }
      places.set(keyOf(row), [size, bytes.length]);
      size += bytes.length;
    },
    recall: (row) => {
      const place = places.get(keyOf(row));
      if (!place) return undefined;
      const [bytes, file] = [Buffer.alloc(place[1]), openSync(path, 'r')];
      readSync(file, bytes, { position: place[0] });
      closeSync(file);
      return { analysis: deserialize(bytes) as Analysis };
    },
  };
}
