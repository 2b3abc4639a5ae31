import { meanBy } from 'es-toolkit';
import type { Span } from '../text/span';
import { findTokens } from './tokens';

export interface ScoredUnit extends Span {
  raw: number;
}

export interface TokenScores {
  scores: number[];
  isNoise: boolean[];
}

/** A token has its sentence's score, or the mean of its pieces'. An unscored one ranks lowest. */
export function scoreTokens(
  text: string,
  units: readonly ScoredUnit[],
  noise: readonly Span[],
): TokenScores {
  const tokens = findTokens(text);
  return {
    scores: overlapping(tokens, units).map((found) =>
      found.length > 0 ? meanBy(found, ({ raw }) => raw) : -Infinity,
    ),
    isNoise: overlapping(tokens, noise).map((found) => found.length > 0),
  };
}

/** For each of `spans`, those of `others` that it overlaps. Both are ordered and disjoint. */
export function overlapping<Other extends Span>(
  spans: readonly Span[],
  others: readonly Other[],
): Other[][] {
  let first = 0;
  return spans.map(({ start, end }) => {
    while (first < others.length && others[first].end <= start) first++;
    let last = first;
    while (last < others.length && others[last].start < end) last++;
    return others.slice(first, last);
  });
}
