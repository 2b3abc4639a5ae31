import { AT, type Reading, SURFACE } from '../../readings/readings';
import { type Column, topicWeight } from './similarity';

export const POSITION_NAMES = [
  ...['blockWords', 'proseBefore', 'proseAfter', 'proseShare', 'windowBlocks'],
  ...['inMainRun', 'beforeMainRun', 'afterMainRun', 'mainRunShare'],
] as const;

/** What a block costs a run of text, in sentences of prose: a menu soon outweighs a teaser. */
const BLOCK_COST = 0.25;

/** Where a window's prose lies, and how far each sentence stands from it. */
export function measurePosition(
  readings: readonly Reading[],
  opensBlock: (i: number) => boolean,
): Record<(typeof POSITION_NAMES)[number], Column> {
  const weights = Float32Array.from(readings, proseWeight);
  let total = 0;
  const before = weights.map((weight) => (total += weight) - weight);

  const blockWords = new Float32Array(readings.length);
  let blocks = 0;
  for (let first = 0, end = 0; first < readings.length; first = end, blocks++) {
    let words = 0;
    do words += readings[end++][AT.wordCount];
    while (end < readings.length && !opensBlock(end));
    blockWords.fill(Math.log1p(Math.min(words, 500)) / 3, first, end);
  }

  const [first, last] = heaviestRun(
    weights.map((weight, i) => weight - +opensBlock(i) * BLOCK_COST),
  );
  const inRun = last < 0 ? 0 : before[last] + weights[last] - before[first];
  const distance = (steps: number): number => Math.log1p(Math.max(0, steps)) / 3;
  return {
    blockWords,
    proseBefore: before.map((mass) => Math.log1p(mass) / 3),
    proseAfter: before.map((mass, i) => Math.log1p(Math.max(0, total - mass - weights[i])) / 3),
    proseShare: weights.map(() => (2 * total) / readings.length),
    windowBlocks: weights.map(() => Math.log(Math.min(blocks, 200)) / 3),
    inMainRun: weights.map((_, i) => Number(i >= first && i <= last)),
    beforeMainRun: weights.map((_, i) => distance(first - i)),
    afterMainRun: weights.map((_, i) => (last < 0 ? 0 : distance(i - last))),
    mainRunShare: weights.map(() => inRun / (total + 0.1)),
  };
}

/** How much a sentence reads like a page's main text, of which links are no part. */
export function proseWeight(reading: Reading): number {
  return topicWeight(reading) * (1 - reading[SURFACE.linked]);
}

/** The first and last of the neighbours with the greatest sum. The last is -1 if none is positive. */
function heaviestRun(values: Float32Array): [number, number] {
  let run: [number, number] = [0, -1];
  let [best, sum, first] = [0, 0, 0];
  values.forEach((value, i) => {
    if (sum <= 0) [sum, first] = [0, i];
    sum += value;
    if (sum > best) [best, run] = [sum, [first, i]];
  });
  return run;
}
