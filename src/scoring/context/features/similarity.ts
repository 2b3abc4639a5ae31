import type { Multiply } from '../../backend';
import { AT, isProse, type Reading, rmdOf, TOPIC_SIZE } from '../../readings/readings';

/** One feature's value for every sentence of a window. */
export type Column = Float32Array;

const NEARBY_WEIGHTS = Array.from({ length: 13 }, (_, distance) => 0.7 ** distance);

/** How much a sentence counts toward the window's topic: long, content-like prose counts most. */
export function topicWeight(reading: Reading): number {
  if (!isProse(reading)) return 0;
  return Math.min(1, reading[AT.wordCount] / 20) / (1 + Math.exp(rmdOf(reading) / 25));
}

export const SIMILARITY_NAMES = [
  ...['topicFit', 'relativeTopicFit', 'nearestFit', 'secondNearestFit', 'thirdNearestFit'],
  ...['fitBefore', 'fitAfter', 'bestNearbyFit', 'usualTopicFit', 'usualNearestFit'],
  ...['earlierTopicFit', 'laterTopicFit'],
] as const;

/** Cosines of topic between each sentence and the window's prose, copies of itself left out. */
export async function measureSimilarity(
  readings: readonly Reading[],
  multiply: Multiply,
): Promise<Record<(typeof SIMILARITY_NAMES)[number], Column>> {
  const count = readings.length;
  const anchors = readings.flatMap((reading, i) => (isProse(reading) ? [i] : []));
  const weights = Float32Array.from(anchors, (i) => topicWeight(readings[i]) + 1e-3);
  const hashes = Float32Array.from(anchors, (i) => readings[i][AT.textHash]);
  const cosines = await cosinesTo(anchors, readings, multiply);
  const [
    topicFit,
    nearestFit,
    secondNearestFit,
    thirdNearestFit,
    fitBefore,
    fitAfter,
    bestNearbyFit,
  ] = Array.from({ length: 7 }, () => new Float32Array(count));

  const [earlierTopicFit, laterTopicFit] = [new Float32Array(count), new Float32Array(count)];

  for (let i = 0, firstNearby = 0; i < count; i++) {
    const row = i * anchors.length;
    const hash = readings[i][AT.textHash];
    let sum = 0,
      weight = 0.1,
      first = 0,
      second = 0,
      third = 0;
    let earlierSum = 0,
      earlierWeight = 0;
    for (let a = 0; a < anchors.length; a++) {
      if (hashes[a] === hash) continue;
      const cosine = cosines[row + a];
      sum += cosine * weights[a];
      weight += weights[a];
      if (anchors[a] < i) {
        earlierSum = sum;
        earlierWeight = weight;
      }
      if (cosine > third) {
        third = Math.min(cosine, second);
        second = Math.max(second, Math.min(cosine, first));
        first = Math.max(first, cosine);
      }
    }
    topicFit[i] = (8 * sum) / weight;
    earlierTopicFit[i] = (8 * earlierSum) / (earlierWeight + 1);
    laterTopicFit[i] = (8 * (sum - earlierSum)) / (weight - earlierWeight + 1);
    nearestFit[i] = 2 * first;
    secondNearestFit[i] = 3 * second;
    thirdNearestFit[i] = 3 * third;

    while (anchors[firstNearby] <= i - NEARBY_WEIGHTS.length) firstNearby++;
    for (let a = firstNearby; anchors[a] < i + NEARBY_WEIGHTS.length; a++) {
      if (hashes[a] === hash) continue;
      const distance = Math.abs(anchors[a] - i);
      (anchors[a] < i ? fitBefore : fitAfter)[i] += 2 * cosines[row + a] * NEARBY_WEIGHTS[distance];
      if (distance <= 3) bestNearbyFit[i] = Math.max(bestNearbyFit[i], 2 * cosines[row + a]);
    }
  }

  const total = weights.reduce((sum, weight) => sum + weight, 1e-3);
  const usual = (column: Column): number =>
    anchors.reduce((sum, i, a) => sum + (column[i] * weights[a]) / total, 0);
  const usualFit = usual(topicFit);
  return {
    ...{ topicFit, earlierTopicFit, laterTopicFit, fitBefore, fitAfter },
    ...{ nearestFit, secondNearestFit, thirdNearestFit, bestNearbyFit },
    relativeTopicFit: topicFit.map((fit) => Math.min(3, fit / (Math.max(0, usualFit) + 0.1))),
    usualTopicFit: new Float32Array(count).fill(usualFit),
    usualNearestFit: new Float32Array(count).fill(usual(nearestFit)),
  };
}

async function cosinesTo(
  anchors: readonly number[],
  readings: readonly Reading[],
  multiply: Multiply,
): Promise<Float32Array> {
  if (anchors.length === 0) return new Float32Array(0);
  const size = TOPIC_SIZE;
  const directions = new Float32Array(readings.length * size);
  readings.forEach((reading, i) =>
    directions.set(reading.subarray(AT.topic, AT.embedding), i * size),
  );
  const transposed = new Float32Array(size * anchors.length);
  for (let a = 0; a < anchors.length; a++) {
    const row = anchors[a] * size;
    for (let d = 0; d < size; d++) transposed[d * anchors.length + a] = directions[row + d];
  }
  const product = await multiply(
    { data: directions, columns: size },
    { data: transposed, columns: anchors.length },
  );
  return product.data;
}
