import type { Sentence } from '../../text/sentences';
import type { Verdict } from '../scorer';

const MOST_SENTENCES = 8;

/**
 * A notice that somebody quotes is content. Boilerplate inside a quotation therefore scores no
 * higher than the least noisy sentence of that quotation, which also keeps the marks paired.
 */
export function keepQuotationsWhole(sentences: readonly Sentence[], verdicts: Verdict[]): void {
  for (let first = 0; first < sentences.length; first++) {
    const last = findClosingSentence(sentences, first);
    if (last === first) continue;
    const quoted = verdicts.slice(first, last + 1);
    const { score, raw } = quoted.reduce((least, verdict) =>
      verdict.raw < least.raw ? verdict : least,
    );
    for (const verdict of quoted)
      if (verdict.kind === 'boilerplate') Object.assign(verdict, { score, raw });
    first = last;
  }
}

/** `first` itself when it leaves no quotation open, or none that closes in its paragraph. */
function findClosingSentence(sentences: readonly Sentence[], first: number): number {
  const { block, source } = sentences[first];
  if (sentences[first + 1]?.block !== block || !hasLoneQuote(source)) return first;
  for (let i = first + 1; i < first + MOST_SENTENCES && sentences[i]?.block === block; i++) {
    if (hasLoneQuote(sentences[i].source)) return i;
  }
  return first;
}

function hasLoneQuote(source: string): boolean {
  return (source.match(/["“”]/g)?.length ?? 0) % 2 === 1;
}
