import type { Estimate, Verdict } from '../messages/reviewPanel';

export interface SampleItem {
  score: number;
  verdict?: Verdict;
  /** It was judged in the sample's list, and not in another. */
  wasJudgedInSample: boolean;
  /** The tuning in use was fitted on this sentence, so its score would flatter the tuning. */
  isFitted?: boolean;
}

/** The probability in each tail of a 95% interval. */
const TAIL = 0.025;

/**
 * The items that form a fair random sample. It ends at the first item with no verdict, because
 * skipping hard cases would bias it. A verdict that was given in another list counts only before
 * the last item that was judged in the sample's list. Items that the tuning was fitted on never do.
 */
export function usableSample<T extends SampleItem>(all: readonly T[]): T[] {
  const draws = all.filter(({ isFitted }) => !isFitted);
  const gap = draws.findIndex(({ verdict }) => !verdict);
  if (gap < 0) return draws;
  const unbroken = draws.slice(0, gap);
  return unbroken.slice(
    0,
    unbroken.findLastIndex(({ wasJudgedInSample }) => wasJudgedInSample) + 1,
  );
}

/** The share of the spans flagged at `threshold` that are noise, with Clopper and Pearson's interval. */
export function estimatePrecision(sample: readonly SampleItem[], threshold: number): Estimate {
  const flagged = sample.filter(({ score }) => score >= threshold);
  const size = flagged.length;
  const noise = flagged.filter(({ verdict }) => verdict === 'noise').length;
  const [low, high] = [1 - upperBound(size - noise, size), upperBound(noise, size)];
  return { threshold, size, noise, low, high };
}

/** Bisects for the success rate at which P(at most `successes`) equals `TAIL`. */
function upperBound(successes: number, trials: number): number {
  if (successes === trials) return 1;
  let [low, high] = [0, 1];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(successes, trials, middle) > TAIL) low = middle;
    else high = middle;
  }
  return high;
}

function chanceOfAtMost(successes: number, trials: number, chance: number): number {
  const logOdds = Math.log(chance / (1 - chance));
  let logTerm = trials * Math.log1p(-chance);
  let sum = 0;
  for (let k = 0; k <= successes; k++) {
    sum += Math.exp(logTerm);
    logTerm += Math.log((trials - k) / (k + 1)) + logOdds;
  }
  return sum;
}
