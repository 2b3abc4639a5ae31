// The rules that change the model's ratings, by structure that the model cannot see.
import { sumBy } from 'es-toolkit';
import type { Sentence } from '../../text/document';
import { type Rating, toProbability } from '../scorer';

/** In sentences. */
const LONGEST_QUOTATION = 8;
/** In characters. */
const LONGEST_NOTICE = 600;
/**
 * In log odds. A sentence below `PLAIN_CONTENT` is surely content, and one above `PLAIN_NOISE`
 * surely noise.
 */
const [PLAIN_CONTENT, PLAIN_NOISE] = [-2, 3];
const KEPT_LOG_ODDS = -3;

/** Changes the ratings of neighbouring sentences in place. A later step overrules an earlier one. */
export function adjust(sentences: readonly Sentence[], ratings: Rating[]): void {
  keepNoticesWhole(sentences, ratings);
  keepQuotationsWhole(sentences, ratings);
  keepProtected(sentences, ratings);
}

/**
 * Gives all sentences of a short paragraph the same score, unless one is surely content, so that a
 * notice is never half removed. The score is their mean, weighted by length.
 */
function keepNoticesWhole(sentences: readonly Sentence[], ratings: Rating[]): void {
  for (let first = 0; first < sentences.length; first++) {
    const { block, indexInBlock } = sentences[first];
    const end = first + block.sentenceCount;
    if (indexInBlock > 0 || end === first + 1 || block.length > LONGEST_NOTICE) continue;
    if (sentences.at(end - 1)?.block === block && ratings[first].raw > PLAIN_CONTENT)
      keepWhole(sentences.slice(first, end), ratings.slice(first, end));
  }
}

function keepWhole(sentences: readonly Sentence[], notice: Rating[]): void {
  const isOneNotice = notice.every(
    ({ raw, kind }) => raw > PLAIN_CONTENT && (kind === 'boilerplate' || kind === 'repeated'),
  );
  if (!isOneNotice || notice.every(({ raw }) => raw >= PLAIN_NOISE)) return;
  const total = sumBy(
    notice,
    ({ raw }, i) => Math.min(raw, PLAIN_NOISE) * sentences[i].source.length,
  );
  const raw = total / sumBy(sentences, ({ source }) => source.length);
  for (const rating of notice) setLogOdds(rating, raw);
}

/**
 * A notice that somebody quotes is content, so boilerplate inside a quotation gets the quotation's
 * lowest score. This also keeps the quotation marks paired.
 */
function keepQuotationsWhole(sentences: readonly Sentence[], ratings: Rating[]): void {
  for (let first = 0; first < sentences.length; first++) {
    const last = findClosingSentence(sentences, first);
    if (last === first) continue;
    const quoted = ratings.slice(first, last + 1);
    const least = Math.min(...quoted.map(({ raw }) => raw));
    for (const rating of quoted) if (rating.kind === 'boilerplate') setLogOdds(rating, least);
    first = last;
  }
}

/**
 * The sentence that closes a quotation which `first` opens. It is `first` if there is none in its
 * paragraph.
 */
function findClosingSentence(sentences: readonly Sentence[], first: number): number {
  const { block, source } = sentences[first];
  if (sentences[first + 1]?.block !== block || !hasLoneQuote(source)) return first;
  for (let i = first + 1; i < first + LONGEST_QUOTATION && sentences[i]?.block === block; i++) {
    if (hasLoneQuote(sentences[i].source)) return i;
  }
  return first;
}

function hasLoneQuote(source: string): boolean {
  return (source.match(/["“”]/g)?.length ?? 0) % 2 === 1;
}

/**
 * Keeps references, and answers and postscripts in mail. The model is not shown the heading or the
 * quoted question, and can take a postscript for one more footer.
 */
function keepProtected(sentences: readonly Sentence[], ratings: Rating[]): void {
  for (let i = 0; i < ratings.length; i++) {
    if (!sentences[i].protected) continue;
    const rating = ratings[i];
    setLogOdds(rating, Math.min(rating.raw, KEPT_LOG_ODDS));
    if (sentences[i].protected === 'reference')
      rating.body = { against: -KEPT_LOG_ODDS, otherRole: 'reference' };
  }
}

function setLogOdds(rating: Rating, raw: number): void {
  rating.raw = raw;
  rating.score = toProbability(raw);
}
