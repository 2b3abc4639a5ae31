import type { Span } from '../../text/span';

/** The levels that Meechan-Maddon's thesis trains on. `mixed` draws from them. */
export const TRAINING_LEVELS = [0, 1, 2, 3, 4, 5];
export const TEST_LEVELS = [...TRAINING_LEVELS, 8, 11, 14];
export const MAX_LEVEL = 50;

const PREPOSITION_SHARES = [0, 0.1, 0.3, 0.5, 0.7, 0.9];

/**
 * How much noise to add: the number of swaps in each sentence, or a word error rate for the whole
 * text.
 */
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
