import { readFileSync } from 'node:fs';
import { LONGEST_PIECE, MARKS } from '../../src/runtime/encoder/unigram';
import { SCALE_BYTES } from '../../src/runtime/encoder/wordTable';

/** The most that keeps the largest VSIX under its size limit. */
const KEPT_PIECES = 120_000;
/** A bit for each piece of the stock vocabulary, from models/training/attestPieces.ts. */
const ATTESTED_PIECES = 'models/attested-pieces.bin';
const SCRIPTS = [
  ...['Latin', 'Cyrillic', 'Greek', 'Arabic', 'Hebrew', 'Devanagari', 'Bengali', 'Tamil', 'Thai'],
  ...['Han', 'Hiragana', 'Katakana', 'Hangul', 'Common', 'Inherited'],
];
const IN_KEPT_SCRIPTS = new RegExp(
  `^[${SCRIPTS.map((name) => `\\p{sc=${name}}`).join('')}]+$`,
  'u',
);
/** In standard deviations of a vector. A finer step would clip, and would compress less well. */
const NIBBLE_STEP = 0.5;

export interface Piece {
  /** In the stock model. */
  id: number;
  text: string;
  score: number;
}

/**
 * Chooses the pieces to keep, in the kept scripts. Special tokens, single characters and pieces
 * that occur in the training data come first, and then the most probable others.
 */
export function choosePieces(tokenizerJson: string): Piece[] {
  const { model } = JSON.parse(tokenizerJson) as { model: { vocab: [string, number][] } };
  // The last entry is the mask token, which only pre-training uses.
  const pieces = model.vocab.slice(0, -1).map(([text, score], id) => ({ id, text, score }));
  const attested = readFileSync(ATTESTED_PIECES);
  const rank = ({ id, text, score }: Piece): number =>
    id < MARKS || [...text].length === 1 || (attested[id >> 3] >> (id & 7)) & 1 ? 0 : -score;
  return pieces
    .filter(({ text }) => IN_KEPT_SCRIPTS.test(text) && text.length <= LONGEST_PIECE)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, KEPT_PIECES)
    .sort((a, b) => a.id - b.id);
}

/** The file that `openWordTable` reads. */
export function packWords(vectors: readonly Float32Array[], bits: number): Buffer {
  const rowBytes = SCALE_BYTES + (vectors[0].length * bits) / 8;
  const table = Buffer.alloc(vectors.length * rowBytes);
  vectors.forEach((vector, id) => {
    let [peak, squares] = [0, 0];
    for (const value of vector) {
      peak = Math.max(peak, Math.abs(value));
      squares += value * value;
    }
    const scale = Math.fround(
      bits === 8 ? peak / 127 : NIBBLE_STEP * Math.sqrt(squares / vector.length),
    );
    const row = table.writeFloatLE(scale, id * rowBytes);
    for (let i = 0; i < vector.length; i++) {
      const value = Math.round(vector[i] / scale);
      if (bits === 8) table[row + i] = value;
      else table[row + (i >> 1)] |= (Math.max(-8, Math.min(7, value)) & 15) << (i % 2 ? 0 : 4);
    }
  });
  return table;
}
