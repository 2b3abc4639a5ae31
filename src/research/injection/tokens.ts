import type { Span } from '../../text/span';

// Built at run time, as the compiler's target lacks the flag that matches a whole emoji.
const TOKEN = new RegExp(String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[!-~]|\p{RGI_Emoji}|\S`, 'gv');

/** Words, numbers, emoji and symbols. No model's own, so that every encoder meets the same test. */
export function findTokens(text: string): Span[] {
  return Array.from(text.matchAll(TOKEN), ({ index, 0: token }) => ({
    start: index,
    end: index + token.length,
  }));
}

export function countTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}
