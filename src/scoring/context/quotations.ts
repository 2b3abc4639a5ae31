import type { Sentence } from '../../text/sentences';
import type { Rating } from '../scorer';

const MOST_SENTENCES = 8;

/**
 * A notice that somebody quotes is content. Boilerplate inside a quotation therefore scores no
 * higher than the least noisy sentence of that quotation, which also keeps the marks paired.
 */
export function keepQuotationsWhole(sentences: readonly Sentence[], ratings: Rating[]): void {
  for (let first = 0; first < sentences.length; first++) {
    const last = findClosingSentence(sentences, first);
    if (last === first) continue;
    const quoted = ratings.slice(first, last + 1);
    const { score, raw } = quoted.reduce((least, rating) =>
      rating.raw < least.raw ? rating : least,
    );
    for (const rating of quoted)
      if (rating.kind === 'boilerplate') Object.assign(rating, { score, raw });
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
