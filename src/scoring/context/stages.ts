// The detector's two stages. The first reads every sentence in its context, without the encoder.
// The sentences that it is unsure of are encoded, and the second stage reads them again among their
// neighbours, with their embeddings and RMDs.
import { range } from 'es-toolkit';
// Training reads the same settings. The model card explains them.
import { neighbours, secondWeights, unsure } from '../../../models/stages.json';
import type { Backend, Multiply, FloatMatrix } from '../backend';
import type { Excerpt } from '../scorer';
import { distancesOf, embeddingOf, type Encode, type Encoding } from './encodings';
import type { Counted } from './features/counted';
import { measureSimilarity, SIMILARITY_NAMES } from './features/similarity';
import { measureWindow } from './features/windowFeatures';
import { COLUMN, OUTPUTS, type Prediction, sharedOffTopic } from './outputs';
import type { Window } from './windows';

/** The second stage's inputs, after the first stage's and before the embedding. */
export const ENCODED_NAMES = ['rmd', 'mdIn', ...SIMILARITY_NAMES];

/** The stages were trained apart, so for most outputs their mean errs less than either. */
const SECOND_WEIGHTS = OUTPUTS.map(
  (name) => (secondWeights as Record<string, number>)[name] ?? 0.5,
);

export interface Tools {
  backend: Backend;
  encode: Encode;
  signal?: AbortSignal;
}

export async function predict(
  excerpt: Excerpt,
  window: Window,
  { backend, encode, signal }: Tools,
): Promise<Prediction> {
  const { features, counted } = measureWindow(excerpt, window, backend);
  const logits = await backend.firstStage(features);
  // A sentence's topic is compared with that of all the others, so then all are encoded.
  const comparesTopics = sharedOffTopic({ features, logits }) > unsure.offTopic;
  const chosen = range(counted.length).filter((i) => comparesTopics || isUnsure(logits, i));
  if (chosen.length === 0) return { features, logits };

  const sentences = chosen.map((i) => excerpt.sentences[window.from + i]);
  const encodings = await encode(sentences, signal);
  const all = comparesTopics ? counted : undefined;
  const encoded = await measureEncoded(encodings, all, backend.multiply);
  const { inputs, rows } = gatherInputs(features, chosen, encoded, encodings);
  const second = await backend.secondStage(inputs);
  chosen.forEach((i, k) => blend(logits, i, second, rows[k]));
  return { features, logits };
}

/**
 * The second stage's inputs: the `chosen` sentences, which are in order, and their neighbours, which
 * have zeros after their features. `rows` has the row of each chosen one.
 */
function gatherInputs(
  features: FloatMatrix,
  chosen: readonly number[],
  encoded: FloatMatrix,
  encodings: readonly Encoding[],
): { inputs: FloatMatrix; rows: number[] } {
  const count = features.data.length / features.columns;
  const read: number[] = [];
  const rows = chosen.map((i) => {
    const unread = Math.max((read.at(-1) ?? -1) + 1, i - neighbours);
    for (let k = unread; k < count && k <= i + neighbours; k++) read.push(k);
    return read.lastIndexOf(i);
  });
  const embeddingStart = features.columns + encoded.columns;
  const columns = embeddingStart + embeddingOf(encodings[0]).length;
  const data = new Float32Array(read.length * columns);
  read.forEach((i, row) => data.set(rowOf(features, i), row * columns));
  rows.forEach((row, k) => {
    data.set(rowOf(encoded, k), row * columns + features.columns);
    data.set(embeddingOf(encodings[k]), row * columns + embeddingStart);
  });
  return { inputs: { data, columns }, rows };
}

/** Moves sentence `i`'s logits toward those in a `row` of the second stage. */
function blend({ data, columns }: FloatMatrix, i: number, second: FloatMatrix, row: number): void {
  for (let k = 0, at = i * columns; k < columns; k++, at++)
    data[at] += SECOND_WEIGHTS[k] * (second.data[row * columns + k] - data[at]);
}

function isUnsure({ data, columns }: FloatMatrix, i: number): boolean {
  const noise = data[i * columns + COLUMN.noise];
  const outside = data[i * columns + COLUMN.outside];
  if (noise > unsure.noise[0]) return noise < unsure.noise[1];
  return outside > unsure.outside[0] && outside < unsure.outside[1];
}

/** In the order of `ENCODED_NAMES`. The similarities are 0, unless these are a whole window's sentences. */
export async function measureEncoded(
  encodings: readonly Encoding[],
  window: readonly Counted[] | undefined,
  multiply: Multiply,
): Promise<FloatMatrix> {
  const columns = ENCODED_NAMES.length;
  const encoded = { data: new Float32Array(encodings.length * columns), columns };
  encodings.forEach((encoding, i) => {
    const { mdIn, mdBackground } = distancesOf(encoding);
    encoded.data[i * columns] = Math.asinh((mdIn - mdBackground) / 50);
    encoded.data[i * columns + 1] = Math.log((mdIn + 1) / 400);
  });
  const similarities = window && (await measureSimilarity(window, encodings, multiply));
  for (const [name, values] of Object.entries(similarities ?? {})) {
    const column = ENCODED_NAMES.indexOf(name);
    values.forEach((value, i) => (encoded.data[i * columns + column] = value));
  }
  return encoded;
}

function rowOf({ data, columns }: FloatMatrix, i: number): Float32Array {
  return data.subarray(i * columns, (i + 1) * columns);
}
