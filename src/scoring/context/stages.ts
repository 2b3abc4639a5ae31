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
import { measureWindow, writeColumns } from './features/windowFeatures';
import { COLUMN, OUTPUTS, type Prediction, sharedOffTopic } from './outputs';
import type { Window } from './windows';

/** The second stage's inputs, after the first stage's and before the embedding. */
export const ENCODED_NAMES = ['rmd', 'mdIn', ...SIMILARITY_NAMES];

/** The stages were trained apart, so for most outputs their mean errs less than either. */
const SECOND_WEIGHTS = OUTPUTS.map(
  (name) => (secondWeights as Record<string, number>)[name] ?? 0.5,
);

export async function predict(
  excerpt: Excerpt,
  window: Window,
  { backend, encode, signal }: { backend: Backend; encode: Encode; signal?: AbortSignal },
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
  const embeddingStart = features.columns + encoded.columns;
  const columns = embeddingStart + embeddingOf(encodings[0]).length;
  const read = withNeighbours(chosen, counted.length);
  const places = new Map(read.map((i, place) => [i, place]));
  // A sentence that was not encoded has zeros after its features.
  const data = new Float32Array(read.length * columns);
  read.forEach((i, place) => data.set(rowOf(features, i), place * columns));
  chosen.forEach((i, k) => {
    data.set(rowOf(encoded, k), places.get(i)! * columns + features.columns);
    data.set(embeddingOf(encodings[k]), places.get(i)! * columns + embeddingStart);
  });
  const second = await backend.secondStage({ data, columns });
  for (const i of chosen) {
    const [own, revised] = [rowOf(logits, i), rowOf(second, places.get(i)!)];
    SECOND_WEIGHTS.forEach((weight, k) => (own[k] += weight * (revised[k] - own[k])));
  }
  return { features, logits };
}

/** The indexes in `chosen`, which is sorted, and those of their neighbours. */
function withNeighbours(chosen: readonly number[], count: number): number[] {
  return chosen.flatMap((i, k) => {
    const unread = k > 0 ? chosen[k - 1] + neighbours + 1 : 0;
    return range(Math.max(unread, i - neighbours), Math.min(count, i + neighbours + 1));
  });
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
  if (window)
    writeColumns(encoded, await measureSimilarity(window, encodings, multiply), ENCODED_NAMES);
  return encoded;
}

function rowOf({ data, columns }: FloatMatrix, i: number): Float32Array {
  return data.subarray(i * columns, (i + 1) * columns);
}
