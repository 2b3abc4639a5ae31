// The detector's two stages. The first reads every sentence in its context, without the encoder.
// If it is unsure of any, those are encoded, and the second reads the window again with their
// embeddings and RMDs.
import { range } from 'es-toolkit';
// The first stage's log odds between which the second may still change a verdict, and those from
// which a window may hold off-topic sentences. Training reports on them: see the model card.
import UNSURE from '../../../models/unsure.json';
import type { Backend, Multiply, FloatMatrix } from '../backend';
import type { Excerpt } from '../scorer';
import { distancesOf, embeddingOf, type Encode, type Encoding } from './encodings';
import type { Counted } from './features/counted';
import { measureSimilarity, SIMILARITY_NAMES } from './features/similarity';
import { measureWindow, writeColumns } from './features/windowFeatures';
import { COLUMN, sharedOffTopic } from './outputs';
import type { Window } from './windows';

/** The second stage's inputs, after the first stage's and before the embedding. */
export const ENCODED_NAMES = ['rmd', 'mdIn', ...SIMILARITY_NAMES];

/** A row for each sentence of a window, margins included. The logits' columns are the `OUTPUTS`. */
export interface Prediction {
  features: FloatMatrix;
  logits: FloatMatrix;
}

export async function predict(
  excerpt: Excerpt,
  window: Window,
  { backend, encode, signal }: { backend: Backend; encode: Encode; signal?: AbortSignal },
): Promise<Prediction> {
  const { features, counted } = measureWindow(excerpt, window, backend);
  const logits = await backend.firstStage(features);
  // A sentence's topic is compared with that of all the others, so then all are encoded.
  const comparesTopics = sharedOffTopic(logits) > UNSURE.offTopic;
  const chosen = range(counted.length).filter((i) => comparesTopics || isUnsure(logits, i));
  if (chosen.length === 0) return { features, logits };

  const sentences = chosen.map((i) => excerpt.sentences[window.from + i]);
  const encodings = await encode(sentences, signal);
  const all = comparesTopics ? counted : undefined;
  const encoded = await measureEncoded(encodings, all, backend.multiply);
  const embeddingStart = features.columns + encoded.columns;
  const columns = embeddingStart + embeddingOf(encodings[0]).length;
  // A sentence that was not encoded has zeros after its features.
  const data = new Float32Array(counted.length * columns);
  for (let i = 0; i < counted.length; i++) data.set(rowOf(features, i), i * columns);
  chosen.forEach((i, k) => {
    data.set(rowOf(encoded, k), i * columns + features.columns);
    data.set(embeddingOf(encodings[k]), i * columns + embeddingStart);
  });
  return { features, logits: combine(logits, await backend.secondStage({ data, columns })) };
}

/** The stages were trained apart, so their mean errs less than either. Only the second compares topics. */
function combine(first: FloatMatrix, { data, columns }: FloatMatrix): FloatMatrix {
  for (let at = 0; at < data.length; at++)
    if (at % columns !== COLUMN.offTopic) data[at] = (data[at] + first.data[at]) / 2;
  return { data, columns };
}

function isUnsure({ data, columns }: FloatMatrix, i: number): boolean {
  const noise = data[i * columns + COLUMN.noise];
  const outside = data[i * columns + COLUMN.outside];
  if (noise > UNSURE.noise[0]) return noise < UNSURE.noise[1];
  return outside > UNSURE.outside[0] && outside < UNSURE.outside[1];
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
  if (window)
    writeColumns(encoded, await measureSimilarity(window, encodings, multiply), ENCODED_NAMES);
  return encoded;
}

function rowOf({ data, columns }: FloatMatrix, i: number): Float32Array {
  return data.subarray(i * columns, (i + 1) * columns);
}
