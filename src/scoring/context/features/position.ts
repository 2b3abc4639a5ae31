import type { Counted } from './counted';

export const POSITION_NAMES = [
  ...['blockWords', 'blockWording', 'proseShare', 'windowBlocks'],
  ...['proseJustBefore', 'proseJustAfter', 'proseBefore', 'proseAfter'],
] as const;

/**
 * The share by which the prose behind a sentence is discounted for each block in between, for the
 * near and the far feature.
 */
const FADING = { near: 0.2, far: 0.03 };

/**
 * How much prose lies on each side of a sentence. It fades with distance, so that a draft and the
 * page beside it are each judged by their own surroundings.
 */
export function measurePosition(
  sentences: readonly Counted[],
): Record<(typeof POSITION_NAMES)[number], Float32Array> {
  const count = sentences.length;
  const [blockWords, blockWording] = [new Float32Array(count), new Float32Array(count)];
  let [blocks, total] = [0, 0];
  for (let first = 0, end = 0; first < count; first = end, blocks++) {
    let words = 0;
    let wording = 0;
    do {
      total += sentences[end].proseWeight;
      wording += sentences[end].pageNoise;
      words += sentences[end++].counts.words;
    } while (end < count && !sentences[end].opensBlock);
    for (let i = first; i < end; i++) {
      blockWords[i] = Math.log(1 + Math.min(words, 500)) / 3;
      blockWording[i] = wording / (end - first);
    }
  }

  return {
    blockWords,
    blockWording,
    proseShare: new Float32Array(count).fill((2 * total) / count),
    windowBlocks: new Float32Array(count).fill(Math.log(Math.min(blocks, 200)) / 3),
    proseJustBefore: proseBehind(sentences, FADING.near, 1),
    proseJustAfter: proseBehind(sentences, FADING.near, -1),
    proseBefore: proseBehind(sentences, FADING.far, 1),
    proseAfter: proseBehind(sentences, FADING.far, -1),
  };
}

/** Walks forwards or backwards by `step`, and gives the fading prose that lies behind each sentence. */
function proseBehind(sentences: readonly Counted[], fading: number, step: 1 | -1): Float32Array {
  const count = sentences.length;
  const column = new Float32Array(count);
  for (let i = step > 0 ? 0 : count - 1, mass = 0; i >= 0 && i < count; i += step) {
    column[i] = Math.log(1 + mass);
    mass = (sentences[i].opensBlock ? 1 - fading : 1) * mass + sentences[i].proseWeight;
  }
  return column;
}
