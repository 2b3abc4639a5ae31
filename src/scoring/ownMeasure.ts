import type { Stock } from './contextScorer';
import { createDistanceMeter } from './distances';
import { createMeasure } from './measures';
import { type Cache, type Excerpt, type Measured, throughCache } from './method';
import { stack } from './pooling';
import { gaussiansFor } from './profile';
import { AT, type Reading } from './readings';

type OwnMeasure = (
  excerpt: Excerpt,
  readings: readonly Reading[],
  signal?: AbortSignal,
) => Promise<Pick<Measured, 'mdIn' | 'mdBackground'>[]>;

/** Gives the distances, under a chosen profile, of sentences that the stock encoder has read. */
export function createOwnMeasure(
  { backend, profile }: Stock,
  stock: Stock,
  cache: Cache,
): OwnMeasure {
  const { clean, background } = gaussiansFor(profile, 'context');
  if (backend.encoder.id !== stock.backend.encoder.id) {
    const measure = createMeasure('rmd', backend, profile, cache);
    return (excerpt, _, signal) => measure(excerpt, { signal });
  }
  // The readings hold the embeddings already.
  const meter = createDistanceMeter(clean, background, backend.multiply);
  const { width } = backend.tokens;
  return async ({ sentences }, readings) => {
    const keyOf = (i: number): string => `own ${sentences[i].source}`;
    const pairs = await throughCache(cache, [...readings.keys()], keyOf, async (missing) => {
      const embeddings = missing.map((i) =>
        readings[i].subarray(AT.embedding, AT.embedding + width),
      );
      const distances = await meter(stack(embeddings, width));
      return distances.map(({ mdIn, mdBackground }) => Float32Array.of(mdIn, mdBackground));
    });
    return pairs.map(([mdIn, mdBackground]) => ({ mdIn, mdBackground }));
  };
}
