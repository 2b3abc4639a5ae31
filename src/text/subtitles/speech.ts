import type { TextEdit } from '../edits';
import { type Span, trimmed } from '../span';
import { type CueLine, readCues } from './cueText';

/** Spaces to the sentence splitter, by which a stage still sees where a line or a cue ended. */
export const LINE_END = '\u2002';
export const CUE_END = '\u2003';

const ENDS_SENTENCE = /[.!?…]["'”’)]*$/;
const UNFINISHED = /(?:[,;]|\b(?:the|an?|of|by|at|to|for|from|with|in|on|as|and|or|is|was))$/;
const OPENS_SENTENCE = /^\P{L}*(?!I\b)\p{Lu}(?!\p{Lu})/u;
const ADDRESS = /^(?:https?:\/\/|www\.)\S+$/i;
/** In seconds. No sentence goes on after a silence this long. */
const LONG_PAUSE = 5;

/** The edits that leave only the cues' words, as running prose. */
export function cueTextEdits(text: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let position = 0;
  const skipTo = (end: number, newText: string): void => {
    if (position < end) edits.push({ start: position, end, newText });
  };
  let last: { words: string; to: number } | undefined;
  for (const { lines, from, to } of readCues(text)) {
    const spoken = lines.filter(({ words, echoOf }) => words && !echoOf);
    spoken.forEach((line, i) => {
      const lineGap = !last
        ? ''
        : i > 0
          ? LINE_END
          : cueGap(last.words, line.words, from - last.to);
      wordsOf(text, line).forEach(({ start, end }, j) => {
        skipTo(start, j === 0 ? lineGap : gapWithin(text.slice(position, start)));
        position = end;
      });
      last = { words: line.words, to };
    });
  }
  skipTo(text.length, '');
  return edits;
}

function wordsOf(text: string, { pieces }: CueLine): Span[] {
  return pieces.map((piece) => trimmed(text, piece)).filter(({ start, end }) => start < end);
}

function gapWithin(skipped: string): string {
  return /\s|&nbsp;|<br/i.test(skipped.replace(/<(?!br)[^<>]*>/gi, '')) ? ' ' : '';
}

/**
 * The model takes short lines for a page's menu, so speech is one long paragraph. That is broken
 * only where a cue with no full stop would be scored as one sentence with what is no part of it.
 */
function cueGap(before: string, after: string, pause: number): string {
  const tail = before.slice(-12);
  if (ENDS_SENTENCE.test(tail) || UNFINISHED.test(tail)) return CUE_END;
  const standsApart = pause >= LONG_PAUSE || OPENS_SENTENCE.test(after) || ADDRESS.test(before);
  return standsApart ? '\n\n' : CUE_END;
}
