import { meanBy } from 'es-toolkit';
import { overlapping, type Span } from '../../text/span';

// Built at run time, because the compiler's target does not allow the `v` flag in a literal.
const TOKEN = new RegExp(String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[!-~]|\p{RGI_Emoji}|\S`, 'gv');

export interface ScoredUnit extends Span {
  raw: number;
}

/**
 * Counts words, numbers, emoji and symbols. It uses no model's tokenizer, so all encoders get the
 * same test.
 */
export function countTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

/** Scores each token by the mean of the units that it overlaps, or lowest if there are none. */
export function scoreTokens(
  text: string,
  units: readonly ScoredUnit[],
  noise: readonly Span[],
): { scores: number[]; isNoise: boolean[] } {
  const tokens = Array.from(text.matchAll(TOKEN), ({ index, 0: token }) => ({
    start: index,
    end: index + token.length,
  }));
  return {
    scores: overlapping(tokens, units).map((found) =>
      found.length > 0 ? meanBy(found, ({ raw }) => raw) : -Infinity,
    ),
    isNoise: overlapping(tokens, noise).map((found) => found.length > 0),
  };
}
