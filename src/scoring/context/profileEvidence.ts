import { clamp, mapValues } from 'es-toolkit';
import type { Preset } from '../analysis';
import { createMeasure } from '../distances/distanceScorer';
import { createDistanceMeter } from '../distances/gaussian';
import { stack } from '../distances/pooling';
import { gaussiansFor, type Thresholds } from '../profile';
import { AT, type Reading } from '../readings/readings';
import {
  type Cache,
  type Excerpt,
  type Measured,
  type Stock,
  throughCache,
  toProbability,
} from '../scorer';
import { CONTEXT_PRESETS } from './windowRater';

/** Log odds for each `spread` of RMD, and where they are 0. Chosen on held-out training text. */
const WEIGHT = 4;
const NEUTRAL = -0.5;
/** Bounded, so that a profile of the wrong genre cannot overrule the model. */
const LEAST = -2;
const MOST = 3;

/** What a sentence's RMD under the user's own Gaussians adds to the context model's log odds. */
export function weighEvidence(rmd: number, { balanced, spread }: Thresholds): number {
  return clamp(WEIGHT * ((rmd - balanced) / spread - NEUTRAL), LEAST, MOST);
}

/** A profile raises a preset that would flag too much of its clean text, and lowers none. */
export function contextPresets(thresholds?: Thresholds): Record<Preset, number> {
  return mapValues(CONTEXT_PRESETS, (preset, name) =>
    thresholds ? Math.max(preset, toProbability(thresholds[name])) : preset,
  );
}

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
