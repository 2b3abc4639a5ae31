import type { Span } from '../../text/span';

/** The thesis trains on these, and a mixed dataset draws from them. */
export const TRAINING_LEVELS = [0, 1, 2, 3, 4, 5];
export const TEST_LEVELS = [...TRAINING_LEVELS, 8, 11, 14];
export const MAX_LEVEL = 50;

const PREPOSITION_SHARES = [0, 0.1, 0.3, 0.5, 0.7, 0.9];

/** Swaps in each sentence, or the word error rate of the whole text. */
export type Strength = { level: number } | { wer: number };

/** A misheard word, in the noisy text. */
export interface Swap extends Span {
  original: string;
}

export interface Misheard {
  text: string;
  /** In order. */
  spans: Swap[];
}

export function prepositionShare(level: number): number {
  return PREPOSITION_SHARES[Math.min(level, PREPOSITION_SHARES.length - 1)];
}
