import { DANGLING_WORD } from '../../hardWraps';
import { collapseWhitespace } from '../../span';
import {
  LONGEST_LINE,
  type PageSide,
  type PrintedLine,
  type PrintedPage,
  WIDE_GAP,
} from './layout';

const LEADER_DOTS = /(?:\. ?){4}/;
const BLANK_TO_FILL = /_{3}/;
const BULLET = /^(?:[^\p{L}\p{N}\s"“‘'([]|\(?\w{1,2}[.)])\s/u;
const SHORTEST_PROSE = 12;
const SIX_WORDS = /(?:\p{L}[,.;:)”’]{0,2} {1,2}[("“‘]?\p{L}.*?){5}|\p{Lo}{12}/u;
const CODE = /[{}]|[=!<>+]=|\w = |\);|\w\(\)|^(?:#\w|\/[/*]|;;|\*\/|<\/?\w|\\\w)|\*\/$/;
const CAPTION =
  /^(?:fig(?:ure|\.)|table|listing|algorithm|source|notes?)\s?[\d:]|\bcont(?:inued|'?d|\.)/i;

export function isCode(text: string): boolean {
  return CODE.test(text.slice(0, LONGEST_LINE));
}

export function isProse(text: string): boolean {
  const start = text.slice(0, LONGEST_LINE);
  return SIX_WORDS.test(start) && !LEADER_DOTS.test(start) && !isCode(start);
}

/** Whether most pages hold paragraphs, as slides, tables and listings do not. */
export function isRunningText(pages: readonly PrintedPage[]): boolean {
  const lengthOf = (lines: PrintedPage): number =>
    lines.reduce((sum, { text }) => sum + collapseWhitespace(text).length, 0);
  const lines = pages.flat();
  const items = lines.filter(({ text }) => BULLET.test(text));
  const prose = lines.filter(({ text }) => isProse(text) && !BULLET.test(text));
  return lengthOf(prose) >= Math.max(0.3 * lengthOf(lines), 2 * lengthOf(items));
}

export function isUnfinished(text: string): boolean {
  if (text.length < SHORTEST_PROSE) return false;
  return /[\p{L}\d,;-]$/u.test(text.slice(-2)) && isProse(text.slice(-LONGEST_LINE));
}

/**
 * Whether a line ends in a word such as "of", so that its sentence continues even if a capital
 * follows.
 */
export function endsMidPhrase(text: string): boolean {
  return DANGLING_WORD.test(text.slice(-12)) && !text.endsWith(',') && isUnfinished(text);
}

export function breaksSentence(above: PrintedLine, below: PrintedLine): boolean {
  if (above.role ?? below.role) return false;
  return /^\p{Ll}(?![.)]\s)/u.test(below.text) && isUnfinished(above.text) && !isCode(below.text);
}

/** Whether a line has words, and is not plainly a caption, an entry of the contents, a form's field or code. */
export function mayBeFurniture({ text }: PrintedLine): boolean {
  if (text.length > LONGEST_LINE || !/\p{L}.*\p{L}/u.test(text)) return false;
  return ![/[:,]$/, LEADER_DOTS, BLANK_TO_FILL, CAPTION, CODE].some((sign) => sign.test(text));
}

/** Whether a line reads as a name or a title, and not as a part of a sentence. */
export function isTitleLike(line: PrintedLine): boolean {
  if (!mayBeFurniture(line) || /^\p{Ll}|[.,;:-]$/u.test(line.text.replace(/ al\.$/, '')))
    return false;
  return line.text.split(WIDE_GAP).every((part) => part.split(/\s+/).length <= 14);
}

export function isRow({ text }: PrintedLine): boolean {
  const cells = text.split(/\s{3,}/);
  return cells.length > 3 || cells.filter((cell) => !/\p{L}/u.test(cell)).length > 1;
}

export function isFootnote({ text }: PrintedLine, side: PageSide): boolean {
  return side === 'bottom' && /^\W?\d.*\.$|^\W?\d+\W*(?:https?:|www\.)/.test(text);
}
