import type { Backend } from '../backend';
import { type Profile, type Thresholds, thresholdsFor } from '../profile';
import type { Cache, Scorer } from '../scorer';
import { createMeasure, type DistanceMethod } from './measures';

type Explain = (raw: number, thresholds: Thresholds) => string;

const byWording: Explain = (raw) =>
  raw > 0
    ? 'It is worded more like the background text than like clean text.'
    : 'It is worded more like clean text than like the background text.';
const byAbsence: Explain = (raw) =>
  raw > 0
    ? 'Without it, the document reads more like clean text.'
    : 'Without it, the document reads no more like clean text.';

const REASONS: Record<DistanceMethod, Explain> = {
  rmd: byWording,
  md: (raw, { aggressive }) =>
    raw >= aggressive
      ? 'It is worded unlike nearly all clean text.'
      : 'It is worded as clean text often is.',
  sent: byWording,
  'lo-sent': byAbsence,
  'lo-tok': byAbsence,
};

/** Scores by one distance, on a scale where the profile's `balanced` threshold is one half. */
export function createDistanceScorer(
  method: DistanceMethod,
  backend: Backend,
  profile: Profile,
  cache: Cache,
): Scorer {
  const thresholds = thresholdsFor(profile, method);
  const measure = createMeasure(method, backend, profile, cache);
  // Unlike a logistic curve this never rounds to 0 or 1, so it keeps rising strictly.
  const toScore = (raw: number): number =>
    0.5 + Math.atan((raw - thresholds.balanced) / thresholds.spread) / Math.PI;
  return {
    presets: {
      cautious: toScore(thresholds.cautious),
      balanced: toScore(thresholds.balanced),
      aggressive: toScore(thresholds.aggressive),
    },
    async *score(excerpt, task) {
      yield (await measure(excerpt, task)).map((measured) => ({
        ...measured,
        score: toScore(measured.raw),
        kind: 'noise',
        reason: REASONS[method](measured.raw, thresholds),
      }));
    },
  };
}
