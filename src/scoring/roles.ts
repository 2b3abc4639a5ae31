import type { BodyOdds, ScoredSentence } from './analysis';
import { toLogOdds, toProbability } from './scorer';

const NOT_BODY: Record<BodyOdds['otherRole'], string> = {
  title: 'It is the title, and only the body was asked for.',
  byline: 'It names an author or a date, and only the body was asked for.',
  caption: 'It is a caption, and only the body was asked for.',
  reference: 'It is a reference, and only the body was asked for.',
  comment: "It seems to be a reader's comment, and only the body was asked for.",
  noise: 'It seems to lie outside the body, which alone was asked for.',
};

/** Sets a sentence's role. Call it on each of a document's sentences, in order. */
export type AssignRole = (sentence: ScoredSentence, body?: BodyOdds) => void;

/**
 * `threshold` is the default threshold. With `bodyOnly`, sentences that are not body text also have
 * their scores raised to at least that.
 */
export function createAssignRole(threshold: number, bodyOnly = false): AssignRole {
  const bar = toLogOdds(threshold);
  let titleBlock: number | undefined;
  return (sentence, body) => {
    sentence.role = 'body';
    if (sentence.exempt === 'other-language') return;
    if (!body || sentence.score >= threshold) {
      sentence.role = body?.otherRole === 'comment' ? 'comment' : 'noise';
      if (sentence.role === 'comment') sentence.category = undefined;
      return;
    }

    let { against } = body;
    // Each window of a long document may have found a title of its own.
    if (body.otherRole === 'title' && against >= 0) {
      titleBlock ??= sentence.block;
      if (sentence.block !== titleBlock) against = -Infinity;
    }
    const raw = Math.max(sentence.raw, against + bar);
    const score = toProbability(raw);
    if (score >= threshold) sentence.role = body.otherRole;
    if (!bodyOnly) return;
    sentence.raw = raw;
    sentence.score = score;
    if (sentence.role === 'body') return;
    sentence.kind = 'boilerplate';
    sentence.reason = NOT_BODY[sentence.role];
    if (sentence.role !== 'noise') sentence.category = undefined;
  };
}
