import type { Kind } from '../analysis';
import { AT, isProse, type Reading, rmdOf, SURFACE } from '../readings/readings';

export interface Explanation {
  kind: Kind;
  reason: string;
}

export interface ContextEvidence {
  /** The model's belief in each kind, given that the sentence is noise. */
  seemsOffTopic: boolean;
  seemsCode: boolean;
  seemsComment: boolean;
  isForeignToProfile: boolean;
  /** Its fit with the window's prose, where 1 is about the usual fit. */
  relativeTopicFit: number;
  /** Sentences in the window that differ from it by numbers at most, itself included. */
  lookalikes: number;
  hasNoisyNeighbour: boolean;
}

/** Names a sentence's kind, should it be noise. Each reason states only what its test checked. */
export function explain(reading: Reading, context: ContextEvidence): Explanation {
  const as = (kind: Kind, reason: string): Explanation => ({ kind, reason });
  if (reading[SURFACE.residue] > 0.3)
    return as('garbled', 'Much of it is encoding residue, not words.');
  if (reading[SURFACE.emoji] > 0.4) return as('emoji', 'It is emoji with few words or none.');
  if (reading[SURFACE.address] > 0.5) return as('link', 'It is mostly a bare web address.');
  if (reading[SURFACE.linked] > 0.8)
    return as('link', 'It is a link with few words or none around it.');
  if (reading[AT.wordCount] === 0 && reading[SURFACE.images] + reading[SURFACE.links] > 0) {
    return as('link', 'It is an image or a link with no text.');
  }
  if (context.seemsCode) return as('code', 'It reads like program code, outside any code block.');
  if (context.lookalikes >= 3) {
    return as('repeated', describeRepeats(reading, context.lookalikes));
  }
  if (context.seemsOffTopic && isProse(reading) && context.relativeTopicFit < 0.7) {
    return as('off-topic', 'It has little in common with the text around it.');
  }
  if (context.isForeignToProfile)
    return as('off-topic', 'It is unlike the texts that your profile was fitted on.');
  if (context.seemsComment)
    return as('boilerplate', "It seems to be part of the readers' comments.");
  return as('boilerplate', describeBoilerplate(reading, context));
}

function describeRepeats(reading: Reading, count: number): string {
  if (reading[SURFACE.onlyNumber])
    return `It is one of ${count} bare numbers nearby, like page numbers or counters.`;
  return `It appears ${count} times nearby${reading[SURFACE.digits] ? ', if numbers are set aside' : ''}.`;
}

function describeBoilerplate(reading: Reading, context: ContextEvidence): string {
  const isFragment = reading[AT.wordCount] <= 5 && reading[SURFACE.endsStop] === 0;
  if (isFragment && context.hasNoisyNeighbour) {
    return 'It is a short label next to other noise, as in a menu or a row of buttons.';
  }
  if (rmdOf(reading) > 0)
    return 'It is worded more like menus, notices and teasers than like content.';
  if (context.hasNoisyNeighbour) return 'It stands next to other noise, apart from the main text.';
  return 'Its wording and its place together suggest that it is not part of the main text.';
}
