import { batchCalls } from '../../base/batchCalls';
import type { Sentence } from '../../text/document';
import { createDistanceMeter } from '../distances/gaussian';
import { stack } from '../distances/pooling';
import { gaussiansFor } from '../profile';
import { type Cache, type Distances, type Stock, throughCache } from '../scorer';

/** A sentence's two distances, topic vector and embedding, in one array for the cache. */
export type Encoding = Float32Array;

export const TOPIC_SIZE = 128;
const [TOPIC, EMBEDDING] = [2, 2 + TOPIC_SIZE];

export function distancesOf(encoding: Encoding): Distances {
  return { mdIn: encoding[0], mdBackground: encoding[1] };
}

/** The topic vector, which has unit length. */
export function topicOf(encoding: Encoding): Float32Array {
  return encoding.subarray(TOPIC, EMBEDDING);
}

export function embeddingOf(encoding: Encoding): Float32Array {
  return encoding.subarray(EMBEDDING);
}

/** The prefix keeps encodings apart from all else that shares the cache. */
export function encodingKey({ inline }: Sentence): string {
  return `sentence ${inline.text}`;
}

export type Encode = (sentences: readonly Sentence[], signal?: AbortSignal) => Promise<Encoding[]>;

/** A document has few unsure sentences, so those of documents that are scored at once share a batch. */
export function createEncode({ backend, profile }: Stock, cache: Cache): Encode {
  const { clean, background } = gaussiansFor(profile, 'rmd');
  const measureDistances = createDistanceMeter(clean, background, backend.multiply);
  const toTopic = { data: profile.topics!, columns: TOPIC_SIZE };

  async function encode(sentences: Sentence[], signal?: AbortSignal): Promise<Encoding[]> {
    const texts = sentences.map(({ inline }) => inline.text);
    const { data, columns } = await backend.encoder.embed(texts, signal);
    const distances = await measureDistances({ data, columns });
    const whitened = distances.map((each) => each.whitened);
    const topics = await backend.multiply(stack(whitened, columns), toTopic);
    return distances.map((each, i) =>
      toEncoding(
        each,
        topics.data.subarray(i * TOPIC_SIZE, (i + 1) * TOPIC_SIZE),
        data.subarray(i * columns, (i + 1) * columns),
      ),
    );
  }

  return batchCalls((sentences: Sentence[], signal) =>
    throughCache(cache, sentences, encodingKey, (missing) => encode(missing, signal)),
  );
}

function toEncoding(distances: Distances, topic: Float32Array, embedding: Float32Array): Encoding {
  const encoding = new Float32Array(EMBEDDING + embedding.length);
  encoding[0] = distances.mdIn;
  encoding[1] = distances.mdBackground;
  let squares = 0;
  for (let d = 0; d < TOPIC_SIZE; d++) squares += topic[d] * topic[d];
  const length = Math.sqrt(squares) || 1;
  for (let d = 0; d < TOPIC_SIZE; d++) encoding[TOPIC + d] = topic[d] / length;
  encoding.set(embedding, EMBEDDING);
  return encoding;
}
