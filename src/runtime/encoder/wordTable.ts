import manifest from '../../../models/encoder.json';
import { UserError } from '../../base/errors';
import { type EncoderPlace, manifestOf, pathIn, readFrom } from './bundled';

/** A row for each token: its scale as a 32-bit float, then signed values of `wordBits` bits each. */
export const WORD_TABLE = 'words.bin';
export const SCALE_BYTES = 4;

/** Writes a token's vector into `target`, from `at` on. */
export type LookUp = (id: number, target: Float32Array, at: number) => void;

/** The table stays outside the graph, because a GPU can neither gather nibbles nor hold it as floats. */
export function openWordTable(place: EncoderPlace): LookUp {
  const { width } = manifest;
  const { wordBits } = manifestOf(place);
  const rowBytes = SCALE_BYTES + (width * wordBits) / 8;
  const file = readFrom(place, WORD_TABLE);
  if (file.length === 0 || file.length % rowBytes) {
    throw new UserError(`${pathIn(place, WORD_TABLE)} is cut short. Reinstall or rebuild Winnow.`);
  }
  const bytes = new Int8Array(file.buffer, file.byteOffset, file.length);
  return (id, target, at) => {
    const scale = file.readFloatLE(id * rowBytes);
    const row = id * rowBytes + SCALE_BYTES;
    if (wordBits === 8) {
      for (let i = 0; i < width; i++) target[at + i] = bytes[row + i] * scale;
      return;
    }
    for (let i = 0; i < width / 2; i++) {
      target[at + 2 * i] = (bytes[row + i] >> 4) * scale;
      target[at + 2 * i + 1] = ((bytes[row + i] << 28) >> 28) * scale;
    }
  };
}
