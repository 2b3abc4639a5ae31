import { meanBy } from 'es-toolkit';
import { overlapping, type Span } from '../../text/span';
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
