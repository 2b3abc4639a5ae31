import { range, sum } from 'es-toolkit';
import { toLogOdds, toProbability } from '../scorer';
import { featuresOf, shiftOf, type Observation, type Tuning, weigh } from './tuning';

export const FEWEST_EXAMPLES = 10;
export const MOST_EXAMPLES = 2000;
/** The inverse of the L2 penalty on the weights, usually called C. */
const INVERSE_PENALTY = 30;
/** Fewer sentences of unflagged content than this cannot show whether raising scores is safe. */
export const FEWEST_UNFLAGGED = 50;
const SWEEPS = 30;
const FOLDS = 10;

export interface Example extends Observation {
  isNoise: boolean;
}

export interface TuningInput {
  examples: Example[];
  threshold: number;
  /**
   * The threshold that was chosen in a review. Tuning changes the scores, so it would no longer
   * apply.
   */
  settledThreshold?: number;
}

/** The figures are cross-validated: each example is judged by a tuning that was fitted without it. */
export interface TuningFit {
  examples: number;
  /** The number of examples that the untuned detector gets wrong. */
  errors: number;
  /** How many of those the tuning gets right. */
  fixed: number;
  /** The number of examples that the detector got right and the tuning gets wrong. */
  broken: number;
  /** The characters of content that are flagged, without the tuning and with it. */
  lostBefore: number;
  lostAfter: number;
  /** Whether the tuning may raise scores as well as lower them. */
  mayRaise: boolean;
  /** Absent if it would lose more content, or if its gain could be chance. */
  tuning?: Tuning;
}

export function fitTuning(given: readonly Example[], threshold: number): TuningFit {
  const examples = given.slice(-MOST_EXAMPLES);
  const cutoff = toLogOdds(Math.min(0.99, Math.max(0.01, threshold)));
  const unflagged = examples.filter(({ raw, isNoise }) => !isNoise && raw < cutoff);
  const mayRaise = unflagged.length >= FEWEST_UNFLAGGED;
  const fitOn = (some: readonly Example[]): Tuning => {
    const tuning = regress(some, cutoff);
    return mayRaise ? tuning : new Map([...tuning].map(([name, w]) => [name, Math.min(0, w)]));
  };
  const fit = {
    examples: examples.length,
    errors: 0,
    fixed: 0,
    broken: 0,
    lostBefore: 0,
    lostAfter: 0,
  };
  for (const fold of range(FOLDS)) {
    const tuning = fitOn(examples.filter((_, i) => i % FOLDS !== fold));
    for (const example of examples.filter((_, i) => i % FOLDS === fold)) {
      const { raw, isNoise, text } = example;
      const [wasRight, isRight] = [0, shiftOf(tuning, example)].map(
        (shift) => raw + shift >= cutoff === isNoise,
      );
      fit.errors += Number(!wasRight);
      if (wasRight !== isRight) fit[isRight ? 'fixed' : 'broken']++;
      if (!isNoise && !wasRight) fit.lostBefore += text.length;
      if (!isNoise && !isRight) fit.lostAfter += text.length;
    }
  }
  const { fixed, broken, lostBefore, lostAfter } = fit;
  // McNemar's test, at two standard deviations.
  const isSignificant = fixed - broken > 2 * Math.sqrt(fixed + broken);
  const helps = examples.length >= FEWEST_EXAMPLES && isSignificant && lostAfter <= lostBefore;
  return { ...fit, mayRaise, tuning: helps ? fitOn(examples) : undefined };
}

/** Logistic regression on top of the detector's log odds, by coordinate steps on the dual. */
function regress(examples: readonly Example[], cutoff: number): Tuning {
  const tuning: Tuning = new Map();
  const points = examples.map((example) => {
    const features = featuresOf(example);
    const curvature = sum([...features.values()].map((value) => value ** 2)) / 4;
    return { ...example, features, curvature, dual: 0 };
  });
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const point of points) {
      const { raw, isNoise, features, curvature, dual } = point;
      const residual = Number(isNoise) - toProbability(raw - cutoff + weigh(tuning, features));
      const step = (INVERSE_PENALTY * residual - dual) / (1 + INVERSE_PENALTY * curvature);
      point.dual += step;
      for (const [name, value] of features)
        tuning.set(name, (tuning.get(name) ?? 0) + step * value);
    }
  }
  return tuning;
}
