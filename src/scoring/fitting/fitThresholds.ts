import { sumBy } from 'es-toolkit';
import { divideProgress, type Observer } from '../../base/progress';
import type { Preset } from '../analysis';
import { createContextScorer } from '../context/contextScorer';
import { createMeasure } from '../distances/distanceScorer';
import { encodeSentences } from '../distances/units';
import { isDistanceMethod, type Method, TRAITS } from '../methods';
import type { Profile, Thresholds } from '../profile';
import type { Cache, Excerpt, ScoreOptions, Stock } from '../scorer';
import { countSentences } from './excerpts';

/**
 * Leaving a unit out means encoding its passage again, so only enough units are sampled to encode
 * this many tokens.
 */
const TOKENS_TO_REREAD = 192_000;

/** Calibrates each method on held-out text. `context` needs `rmd` among the methods. */
export async function fitThresholds(
  methods: readonly Method[],
  heldOut: readonly Excerpt[],
  { backend, profile }: Stock,
  stock: Stock,
  observer: Observer,
): Promise<Profile['thresholds']> {
  const cache: Cache = new Map<string, Float32Array>();
  const unitCounts = {
    sentence: countSentences(heldOut),
    token: sumBy(heldOut, (excerpt) =>
      sumBy(encodeSentences(excerpt, backend.tokens), ({ ids }) => ids.length),
    ),
  };
  const distanceMethods = methods.filter(isDistanceMethod);
  const observers = divideProgress(
    observer,
    methods.map(() => 1),
  );
  const thresholds: Profile['thresholds'] = {};
  for (const [i, method] of distanceMethods.entries()) {
    const { leavesOut, unit } = TRAITS[method];
    const stride = Math.ceil(
      ((leavesOut ? unitCounts[unit] : 1) * backend.tokens.limit) / TOKENS_TO_REREAD,
    );
    thresholds[method] = await calibrate(
      createMeasure(method, backend, profile, cache),
      heldOut,
      observers[i],
      stride,
    );
  }
  if (methods.every(isDistanceMethod)) return thresholds;

  // The scorer uses a profile only if it has thresholds for `context`. Raw values do not depend on
  // them, so any will do here.
  const provisional = { ...profile, thresholds: { ...thresholds, context: thresholds.rmd } };
  const scorer = createContextScorer(stock, cache, { backend, profile: provisional });
  const context = await calibrate(
    async (excerpt, ofExcerpt) => {
      const scored = [];
      for await (const { units } of scorer.score(excerpt, ofExcerpt)) scored.push(...units);
      return scored;
    },
    heldOut,
    observers.at(-1)!,
  );
  return { context, ...thresholds };
}

/** The percentile of held-out clean text's raw values at which each preset lies. */
const PERCENTILES: Record<Preset, number> = { cautious: 99.8, balanced: 99, aggressive: 95 };
const MIN_SPREAD = 1e-6;

type RawValues = (excerpt: Excerpt, options: ScoreOptions) => Promise<{ raw: number }[]>;

/** Scores every `stride`th unit of the held-out text, and sets the thresholds by those values. */
async function calibrate(
  measure: RawValues,
  heldOut: readonly Excerpt[],
  { signal, onProgress }: Observer,
  stride = 1,
): Promise<Thresholds> {
  const values: number[] = [];
  let seen = 0;
  const wants = stride > 1 ? () => seen++ % stride === 0 : undefined;
  for (const [i, excerpt] of heldOut.entries()) {
    for (const { raw } of await measure(excerpt, { signal, wants })) values.push(raw);
    onProgress?.((i + 1) / heldOut.length);
  }
  return thresholdsOf(values);
}

export function thresholdsOf(values: readonly number[], percentiles = PERCENTILES): Thresholds {
  const sorted = Float64Array.from(values).sort();
  // Rounded up to the next value, so that a small sample errs towards keeping text.
  const at = (percent: number): number => sorted[Math.ceil(((sorted.length - 1) * percent) / 100)];
  const balanced = at(percentiles.balanced);
  return {
    cautious: justAbove(at(percentiles.cautious)),
    balanced: justAbove(balanced),
    aggressive: justAbove(at(percentiles.aggressive)),
    spread: Math.max(MIN_SPREAD, Number((balanced - at(50)).toPrecision(6))),
  };
}

/**
 * Raises a threshold slightly. A score equal to it is flagged, and a line that recurs in clean text
 * may have exactly that score.
 */
function justAbove(value: number): number {
  return Number((value + 1e-5 * Math.abs(value) + MIN_SPREAD).toPrecision(7));
}
