import { opensWithCode } from './codeSigns';
import type { Line } from './lines';
import { UNSPACED } from './longRuns';

const NARROWEST_WRAP = 30;
const WIDEST_WRAP = 135;
/** Hard wraps within this many lines are used to estimate the wrap width. */
const EVIDENCE_REACH = 150;
const ENDS_SENTENCE = /[.!?:…。！？：।॥؟۔]["'”’)*_」』）]*$/;
const STOP_WITHIN = /[。！？।؟۔].|\p{Lo}\p{M}*[.!?] /u;
const CASELESS = /\p{Lo}/u;
const FOREIGN_COMMA = /(?:[，、،]|[^\P{L}a-zA-Z]\p{M}*,)$/u;
const STARTS_LOWER_CASE = /^[("“‘']?\p{Ll}/u;
export const DANGLING_WORD =
  /(?: (?:the|an?|of|by|at|to|for|from|with|in|on|as|and|or|that|is|was|see)|[a-z],)$/;
const PAGE_NUMBER = /^(?:page |p\. ?|[-–—[] ?)?\d{1,4}(?: ?(?:of|\/) ?\d{1,4}| ?[-–—\]])?$/i;

/** For each line, whether it continues the previous one after a hard wrap. */
export function findContinuations(lines: readonly Line[]): boolean[] {
  const continues = new Array<boolean>(lines.length).fill(false);
  const wraps: number[] = [];
  for (let i = 1; i < lines.length; i++) {
    if (!mayContinue(lines[i - 1], lines[i])) continue;
    continues[i] = isUnfinished(lines[i - 1], lines[i]);
    if (breaksMidSentence(lines[i - 1], lines[i])) wraps.push(i);
    else wraps.push(...findCaselessWraps(lines, i, wraps.at(-1) ?? 0));
  }
  if (wraps.length === 0) return continues;

  let isFurniture: ReturnType<typeof detectPageFurniture> | undefined;
  let nearest = 0;
  for (let i = 1; i < lines.length; i++) {
    const previous = lines[i - 1];
    const line = lines[i];
    while (wraps[nearest] < i && nearest < wraps.length - 1) nearest++;
    if (previous.width < NARROWEST_WRAP || !mayContinue(previous, line)) continue;
    const widths = wraps
      .slice(Math.max(0, nearest - 6), nearest + 6)
      .filter((wrap) => Math.abs(wrap - i) <= EVIDENCE_REACH)
      .map((wrap) => lines[wrap - 1].width);
    const isWrap = continues[i] || wraps[nearest] === i || fillsWidth(previous, line, widths);
    continues[i] = isWrap && !(isFurniture ??= detectPageFurniture(lines))(previous, line);
  }
  return continues;
}

function mayContinue(previous: Line, line: Line): boolean {
  if (line.blankLinesBefore > 0 || line.followsVerbatim || previous.marker === 'heading')
    return false;
  return line.marker === 'none' || (line.marker === 'quote' && previous.marker === 'quote');
}

function breaksMidSentence(previous: Line, line: Line): boolean {
  return (
    previous.width >= NARROWEST_WRAP &&
    previous.width <= WIDEST_WRAP &&
    STARTS_LOWER_CASE.test(line.content) &&
    /[\p{L}\d,;-]$/u.test(previous.content.slice(-2)) &&
    /\S \S+ \S+ \S/.test(previous.content) &&
    !/^(?:https?:|www\.)/.test(line.content) &&
    !opensWithCode(line.content)
  );
}

/**
 * Finds hard wraps in scripts without capitals. It looks for several lines of equal width followed
 * by line `last`, which is no wider and ends a sentence. Menus and lists of headlines have no such
 * ending.
 */
function findCaselessWraps(lines: readonly Line[], last: number, latestWrap: number): number[] {
  const above = lines[last - 1];
  const full = above.width;
  if (full < NARROWEST_WRAP || full > WIDEST_WRAP || lines[last].width > 1.14 * full) return [];
  if (!ENDS_SENTENCE.test(lines[last].content.slice(-8)) || !CASELESS.test(above.content))
    return [];
  const isCutShort = (line: Line): boolean =>
    Math.abs(line.width - full) <= 0.14 * full &&
    CASELESS.test(line.content) &&
    !ENDS_SENTENCE.test(line.content);
  const wraps: number[] = [];
  for (let i = last; i > Math.max(latestWrap, last - EVIDENCE_REACH); i--) {
    if (!mayContinue(lines[i - 1], lines[i]) || !isCutShort(lines[i - 1])) break;
    wraps.unshift(i);
  }
  const holdsProse = wraps.some((i) => STOP_WITHIN.test(lines[i - 1].content));
  return wraps.length >= (holdsProse ? 2 : 3) ? wraps : [];
}

/**
 * Whether the sentence must continue: the line ends in a comma or a word such as "by", or leaves a
 * bracket or markup open.
 */
function isUnfinished(previous: Line, line: Line): boolean {
  const dangles =
    previous.width >= NARROWEST_WRAP &&
    (DANGLING_WORD.test(previous.content.slice(-12)) ||
      FOREIGN_COMMA.test(previous.content.slice(-4)));
  if (dangles) return !PAGE_NUMBER.test(line.content);
  const tail = previous.content.slice(-300);
  if (!/[([（「<*]/.test(tail)) return false;
  const head = line.content.slice(0, 300);
  const leavesOpen = (opener: string, closer: string): boolean =>
    tail.lastIndexOf(opener) > tail.lastIndexOf(closer) && head.split(opener)[0].includes(closer);
  const hasLoneBold = (text: string): boolean => text.split('**').length % 2 === 0;
  return (
    leavesOpen('(', ')') ||
    leavesOpen('[', ']') ||
    leavesOpen('（', '）') ||
    leavesOpen('「', '」') ||
    leavesOpen('<!--', '-->') ||
    (hasLoneBold(tail) && hasLoneBold(head))
  );
}

/** A line is full when the next word would not have fitted in the width that nearby wraps agree on. */
function fillsWidth(previous: Line, line: Line, widths: number[]): boolean {
  if (widths.length < 2) return false;
  const typical = widths.sort((a, b) => a - b)[widths.length >> 1];
  const agreeing = widths.filter((other) => Math.abs(other - typical) <= 0.14 * typical);
  if (agreeing.length < Math.max(2, 0.7 * widths.length)) return false;
  const widest = agreeing[agreeing.length - 1];
  const isUnspaced = UNSPACED.test(line.content.slice(0, 8));
  const isBreakable = isUnspaced || line.content.includes(' ');
  if (Math.max(previous.width, line.width) > widest + 12 && isBreakable) return false;
  const nextWord = isUnspaced ? line.content[0] : /^\S*/.exec(line.content)![0];
  // Text from a PDF is wrapped by the width of its letters, not by their number.
  const slack = ENDS_SENTENCE.test(previous.content) ? 0 : 0.06 * widest;
  return previous.width + 1 + nextWord.length > widest - slack;
}

/**
 * Returns a test for running headers and page numbers, which may interrupt a sentence but must not
 * be joined to it.
 */
function detectPageFurniture(lines: readonly Line[]): (previous: Line, line: Line) => boolean {
  const shape = (line: Line): string => line.content.replace(/\d+/g, '0').replace(/\s\s+/g, ' ');
  const neighbours = new Map<string, { before: Set<string>; after: Set<string> }>();
  lines.forEach((line, i) => {
    if (line.width > WIDEST_WRAP || STARTS_LOWER_CASE.test(line.content)) return;
    if (/[.。।۔]$/.test(line.content)) return;
    const key = shape(line);
    const seen = neighbours.get(key) ?? { before: new Set(), after: new Set() };
    neighbours.set(key, seen);
    seen.before.add(lines[i - 1]?.content);
    seen.after.add(lines[i + 1]?.content);
  });
  return (previous, line) =>
    PAGE_NUMBER.test(line.content) ||
    (neighbours.get(shape(line))?.before.size ?? 0) > 1 ||
    (neighbours.get(shape(previous))?.after.size ?? 0) > 1;
}
