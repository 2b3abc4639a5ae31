import type { EdgeLine } from './edges';
import { type PageSide, type PrintedPage, WIDE_GAP } from './layout';
import { isRunningText, isTitleLike } from './lineKinds';

const DIVISION = /^(?:chapter|part|appendix|section|kapitel|chapitre|cap[ií]tulo)\b\s*/i;
const NUMBERING = /^[\dA-Z]{1,3}(?:\.\d{1,3})*[.:]?\s+/;
/** As in "CHAPTER 2. TIDES" and "2.1. NEAPS". */
const NUMBERED_CAPITALS = /^(?:\p{Lu}+ )?[\dA-Z][\d.]*\. \P{Ll}+$/u;

/**
 * Whether a page's outermost line is the running header of a chapter too short for it to repeat
 * often. `isUsual` means that other pages have a header in that position.
 */
export function isChapterHeader(
  pages: readonly PrintedPage[],
  side: PageSide,
  placed: EdgeLine,
  isUsual: boolean,
): boolean {
  const { page, line, series, numberLine, isSetApart, interrupts, isBesideNumber, isBeyondNumber } =
    placed;
  if (!isTitleLike(line) || placed.headsTable) return false;
  const recurs = (): boolean =>
    series.members.some(
      (other) => other !== placed && other.outer.length === 0 && Math.abs(other.page - page) <= 2,
    );
  if (side === 'bottom')
    return isUsual && isBesideNumber && (repeatsHeading(pages, placed) || recurs());
  if (!isSetApart && !interrupts && !isBeyondNumber) return false;
  if (isUsual && isBesideNumber && (isBeyondNumber || interrupts)) return true;
  if (opensChapter(placed)) return false;
  const isNumbered = NUMBERED_CAPITALS.test(line.text) || (interrupts && /^\d/.test(line.text));
  const isMarked = isBeyondNumber || (isBesideNumber && interrupts) || (numberLine && isNumbered);
  return ((isUsual || isMarked) && repeatsHeading(pages, placed)) || (isUsual && recurs());
}

/**
 * Whether a line repeats a heading on its page or the two before. Tables of contents do not count.
 */
export function repeatsHeading(pages: readonly PrintedPage[], { page, line }: EdgeLine): boolean {
  const holds = (lines: PrintedPage, keyOf: (text: string) => string): boolean => {
    const keys = [line.text, ...line.text.split(WIDE_GAP)]
      .map(keyOf)
      .filter((key) => key.length > 2);
    return lines.some(
      (other) => other !== line && isTitleLike(other) && keys.includes(keyOf(other.text)),
    );
  };
  const before = pages.slice(Math.max(0, page - 2), page);
  return (
    holds(pages[page], lettersOf) ||
    before.some((lines) => holds(lines, nameOf) && isRunningText([lines]))
  );
}

/** Whether the line is like "Chapter 2", with the number on the same line or the next. */
function opensChapter({ line, inner }: EdgeLine): boolean {
  const words = line.text.split(/\s+/).length;
  return (
    (words <= 2 && DIVISION.test(line.text)) || (words === 1 && /^\d+$/.test(inner?.text ?? ''))
  );
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function nameOf(text: string): string {
  return lettersOf(text.replace(DIVISION, '').replace(NUMBERING, ''));
}
