import type { Multiply } from '../../backend';
import { type Encoding, TOPIC_SIZE, topicOf } from '../encodings';
import type { Counted } from './counted';

const NEARBY_WEIGHTS = Array.from({ length: 13 }, (_, distance) => 0.7 ** distance);

export const SIMILARITY_NAMES = [
  ...['topicFit', 'relativeTopicFit', 'nearestFit', 'secondNearestFit', 'thirdNearestFit'],
  ...['fitBefore', 'fitAfter', 'bestNearbyFit', 'usualTopicFit', 'usualNearestFit'],
  ...['earlierTopicFit', 'laterTopicFit'],
] as const;

/**
 * The cosine similarity of each sentence's topic vector to those of the window's prose, leaving out
 * its own copies.
 */
export async function measureSimilarity(
  sentences: readonly Counted[],
  encodings: readonly Encoding[],
  multiply: Multiply,
): Promise<Record<(typeof SIMILARITY_NAMES)[number], Float32Array>> {
  const count = sentences.length;
  const anchors = sentences.flatMap(({ topicWeight }, i) => (topicWeight > 0 ? [i] : []));
  const weights = Float32Array.from(anchors, (i) => sentences[i].topicWeight + 1e-3);
  const hashes = Int32Array.from(anchors, (i) => sentences[i].hash);
  const cosines = await cosinesTo(anchors, encodings, multiply);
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
    const hash = sentences[i].hash | 0;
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
  const usual = (column: Float32Array): number =>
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
  encodings: readonly Encoding[],
  multiply: Multiply,
): Promise<Float32Array> {
  if (anchors.length === 0) return new Float32Array(0);
  const size = TOPIC_SIZE;
  const directions = new Float32Array(encodings.length * size);
  encodings.forEach((encoding, i) => directions.set(topicOf(encoding), i * size));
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
