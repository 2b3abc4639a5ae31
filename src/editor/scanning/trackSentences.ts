import { moveSentence, type ScoredSentence } from '../../scoring/analysis';
import type { TextEdit } from '../../text/edits';

/**
 * Moves sentences to where they lie after `edits`, which are disjoint and refer to the old text.
 * A sentence that an edit touched is dropped: its score says nothing about the new words.
 */
export function trackSentences(
  sentences: readonly ScoredSentence[],
  edits: readonly TextEdit[],
): ScoredSentence[] {
  const ordered = edits.toSorted((a, b) => a.start - b.start);
  const touchedBlocks = new Set<number>();
  const tracked: ScoredSentence[] = [];
  let next = 0;
  let shift = 0;
  let lastEditEnd = -1;
  for (const sentence of sentences) {
    for (; next < ordered.length && isBefore(ordered[next], sentence.start); next++) {
      const { start, end, newText } = ordered[next];
      shift += newText.length - (end - start);
      lastEditEnd = end;
    }
    if (next < ordered.length && !isAfter(ordered[next], sentence.end)) {
      touchedBlocks.add(sentence.block);
      continue;
    }
    if (lastEditEnd > (sentence.markerStart ?? Infinity)) touchedBlocks.add(sentence.block);
    tracked.push(moveSentence(sentence, shift));
  }
  // An edited item may now hold real content, so its bullet must not be removed with a finding.
  return tracked.map((sentence) =>
    touchedBlocks.has(sentence.block) ? { ...sentence, markerStart: undefined } : sentence,
  );
}

/** Text inserted next to a sentence may be part of it, unless a line break separates them. */
function isBefore({ end, newText }: TextEdit, offset: number): boolean {
  return end < offset || (end === offset && (newText === '' || newText.endsWith('\n')));
}

function isAfter({ start, newText }: TextEdit, offset: number): boolean {
  return start > offset || (start === offset && /^(?:\r?\n|$)/.test(newText));
}
