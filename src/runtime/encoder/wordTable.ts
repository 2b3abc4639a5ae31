import { closeSync, fstatSync, openSync, read } from 'node:fs';
import { promisify } from 'node:util';
import manifest from '../../../models/encoder.json';
import { UserError } from '../../base/errors';
import { type EncoderPlace, pathIn, refuseFile, vocabularyOf } from './bundled';

/** A row for each token: its scale as a 32-bit float, then signed values of `wordBits` bits each. */
export const WORD_TABLE = 'words.bin';
export const SCALE_BYTES = 4;

/** Writes a token's vector into `target`, from `at` on. */
export type LookUp = (id: number, target: Float32Array, at: number) => void;

/** The table stays outside the graph, because a GPU can neither gather nibbles nor hold it as floats. */
export async function openWordTable(encoder: EncoderPlace): Promise<LookUp> {
  const { width } = manifest;
  const { wordBits, ...place } = vocabularyOf(encoder);
  const rowBytes = SCALE_BYTES + (width * wordBits) / 8;
  const path = pathIn(place, WORD_TABLE);
  const file = await readInBackground(path).catch((error: unknown) => refuseFile(path, error));
  if (file.length === 0 || file.length % rowBytes) {
    throw new UserError(`${path} is cut short. Reinstall or rebuild Winnow.`);
  }
  const bytes = new Int8Array(file.buffer, file.byteOffset, file.length);
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const levels = new Float32Array(16);
  return (id, target, at) => {
    const scale = view.getFloat32(id * rowBytes, true);
    const row = id * rowBytes + SCALE_BYTES;
    if (wordBits === 8) {
      for (let i = 0; i < width; i++) target[at + i] = bytes[row + i] * scale;
      return;
    }
    for (let nibble = 0; nibble < 16; nibble++) levels[nibble] = ((nibble << 28) >> 28) * scale;
    // Unrolled, as this runs for every token.
    for (let from = row, to = at; to < at + width; from += 4, to += 8) {
      const nibbles = view.getInt32(from);
      target[to] = levels[nibbles >>> 28];
      target[to + 1] = levels[(nibbles >> 24) & 15];
      target[to + 2] = levels[(nibbles >> 20) & 15];
      target[to + 3] = levels[(nibbles >> 16) & 15];
      target[to + 4] = levels[(nibbles >> 12) & 15];
      target[to + 5] = levels[(nibbles >> 8) & 15];
      target[to + 6] = levels[(nibbles >> 4) & 15];
      target[to + 7] = levels[nibbles & 15];
    }
  };
}

/** `readFile` would read a piece in each turn of the event loop, and loading a model blocks that. */
async function readInBackground(path: string): Promise<Buffer> {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafeSlow(fstatSync(file).size);
    for (let done = 0; done < bytes.length;) {
      const { bytesRead } = await promisify(read)(file, bytes, done, bytes.length - done, done);
      if (bytesRead === 0) return bytes.subarray(0, done);
      done += bytesRead;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}
