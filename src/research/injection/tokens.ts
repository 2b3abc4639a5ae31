import { meanBy, once } from 'es-toolkit';
import { overlapping, type Span, spansMatching } from '../../text/span';

// Built on first use, because its list of emoji would add 30 ms to the start of every command.
const tokenPattern = once(
  () => new RegExp(String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[!-~]|\p{RGI_Emoji}|\S`, 'gv'),
);

export interface ScoredUnit extends Span {
  raw: number;
}

/**
 * Counts words, numbers, emoji and symbols. It uses no model's tokenizer, so all encoders get the
 * same test.
 */
export function countTokens(text: string): number {
  return text.match(tokenPattern())?.length ?? 0;
}

/** Scores each token by the mean of the units that it overlaps, or lowest if there are none. */
export function scoreTokens(
  text: string,
  units: readonly ScoredUnit[],
  noise: readonly Span[],
): { scores: number[]; isNoise: boolean[] } {
  const tokens = spansMatching(text, tokenPattern());
  return {
    scores: overlapping(tokens, units).map((found) =>
      found.length > 0 ? meanBy(found, ({ raw }) => raw) : -Infinity,
    ),
    isNoise: overlapping(tokens, noise).map((found) => found.length > 0),
  };
}
