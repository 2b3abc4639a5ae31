import type { Multiply, Rows } from '../../backend';
import { AT, dimensionsOf, type Reading, rmdOf } from '../../readings/readings';
import { SURFACE_NAMES } from '../../readings/surface';
import { LAYOUT_NAMES } from './layout';
import { measureRepetition, REPETITION_NAMES } from './repetition';
import { type Column, measureSimilarity, SIMILARITY_NAMES, topicWeight } from './similarity';

const DISTANCE_NAMES = ['rmd', 'mdIn'] as const;
const MASS_NAMES = ['proseBefore', 'proseAfter', 'proseShare'] as const;
const COLUMN_NAMES = [...DISTANCE_NAMES, ...MASS_NAMES, ...SIMILARITY_NAMES, ...REPETITION_NAMES];

/** The context model's inputs, in order. The sentence's embedding follows them. */
export const FEATURE_NAMES: readonly string[] = [
  ...LAYOUT_NAMES,
  ...COLUMN_NAMES,
  ...SURFACE_NAMES,
];

/** Builds the context model's input for one window. Training dumps these same rows. */
export async function buildFeatures(
  readings: readonly Reading[],
  layouts: readonly number[][],
  multiply: Multiply,
): Promise<Rows> {
  const byName = {
    rmd: Float32Array.from(readings, (reading) => Math.asinh(rmdOf(reading) / 50)),
    mdIn: Float32Array.from(readings, (reading) => Math.log((reading[AT.mdIn] + 1) / 400)),
    ...measureProseMass(readings),
    ...(await measureSimilarity(readings, multiply)),
    ...measureRepetition(readings),
  };
  const features = COLUMN_NAMES.map((name) => byName[name]);
  const size = dimensionsOf(readings[0]);
  const columns = FEATURE_NAMES.length + size;
  const data = new Float32Array(readings.length * columns);
  readings.forEach((reading, i) => {
    let at = i * columns;
    for (const value of layouts[i]) data[at++] = value;
    for (const feature of features) data[at++] = feature[i];
    data.set(reading.subarray(AT.surface, AT.embedding + size), at);
  });
  return { data, columns };
}

/** How much of the window's content-like prose lies on each side of a sentence. */
function measureProseMass(
  readings: readonly Reading[],
): Record<(typeof MASS_NAMES)[number], Column> {
  const weights = Float32Array.from(readings, topicWeight);
  let total = 0;
  const before = weights.map((weight) => (total += weight) - weight);
  return {
    proseBefore: before.map((mass) => Math.log1p(mass) / 3),
    proseAfter: before.map((mass, i) => Math.log1p(Math.max(0, total - mass - weights[i])) / 3),
    proseShare: weights.map(() => (2 * total) / readings.length),
  };
}
