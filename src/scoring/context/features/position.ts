import { columnsOf } from './columns';
import type { Counted } from './counted';

export const POSITION_NAMES = [
  ...['blockWords', 'blockWording', 'proseShare', 'windowBlocks'],
  ...['proseJustBefore', 'proseJustAfter', 'proseBefore', 'proseAfter'],
] as const;
const COLUMN = columnsOf(POSITION_NAMES);

/**
 * The share by which the prose behind a sentence is discounted for each block in between, for the
 * near and the far feature.
 */
const FADING = { near: 0.2, far: 0.03 };

/**
 * How much prose lies on each side of a sentence. It fades with distance, so that a draft and the
 * page beside it are each judged by their own surroundings.
 */
export function writePosition(
  sentences: readonly Counted[],
  table: Float32Array,
  first: number,
  columns: number,
): void {
  const count = sentences.length;
  let blocks = 0;
  let total = 0;
  for (let start = 0, end = 0; start < count; start = end, blocks++) {
    let words = 0;
    let wording = 0;
    do {
      total += sentences[end].proseWeight;
      wording += sentences[end].pageNoise;
      words += sentences[end++].counts.words;
    } while (end < count && !sentences[end].opensBlock);
    const blockWords = Math.log(1 + Math.min(words, 500)) / 3;
    for (let i = start; i < end; i++) {
      table[first + i * columns + COLUMN.blockWords] = blockWords;
      table[first + i * columns + COLUMN.blockWording] = wording / (end - start);
    }
  }
  const windowBlocks = Math.log(Math.min(blocks, 200)) / 3;
  for (let i = 0; i < count; i++) {
    table[first + i * columns + COLUMN.proseShare] = (2 * total) / count;
    table[first + i * columns + COLUMN.windowBlocks] = windowBlocks;
  }
  writeProseBehind(sentences, FADING.near, 1, table, first + COLUMN.proseJustBefore, columns);
  writeProseBehind(sentences, FADING.near, -1, table, first + COLUMN.proseJustAfter, columns);
  writeProseBehind(sentences, FADING.far, 1, table, first + COLUMN.proseBefore, columns);
  writeProseBehind(sentences, FADING.far, -1, table, first + COLUMN.proseAfter, columns);
}

/** Walks forwards or backwards by `step`, and writes the fading prose that lies behind each sentence. */
function writeProseBehind(
  sentences: readonly Counted[],
  fading: number,
  step: 1 | -1,
  table: Float32Array,
  column: number,
  columns: number,
): void {
  const count = sentences.length;
  for (let i = step > 0 ? 0 : count - 1, mass = 0; i >= 0 && i < count; i += step) {
    table[column + i * columns] = Math.log(1 + mass);
    mass = (sentences[i].opensBlock ? 1 - fading : 1) * mass + sentences[i].proseWeight;
  }
}
