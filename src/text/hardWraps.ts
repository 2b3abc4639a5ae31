import { opensWithCode } from './codeSigns';
import type { Line } from './lines';

const NARROWEST_WRAP = 30;
const WIDEST_WRAP = 135;
/** How many lines away a wrap still tells us the width here. */
const EVIDENCE_REACH = 150;
const ENDS_SENTENCE = /[.!?:…]["'”’)*_]*$/;
const STARTS_LOWER_CASE = /^[("“‘']?\p{Ll}/u;
export const DANGLING_WORD =
  /(?: (?:the|an?|of|by|at|to|for|from|with|in|on|as|and|or|that|is|was|see)|[a-z],)$/;
const PAGE_NUMBER = /^(?:page |p\. ?|[-–—[] ?)?\d{1,4}(?: ?(?:of|\/) ?\d{1,4}| ?[-–—\]])?$/i;

/** Tells for each line whether it carries on the line before, which a hard wrap cut short. */
export function findContinuations(lines: readonly Line[]): boolean[] {
  const continues = lines.map(
    (line, i) => i > 0 && mayContinue(lines[i - 1], line) && isUnfinished(lines[i - 1], line),
  );
  const wraps: number[] = [];
  for (let i = 1; i < lines.length; i++) {
    if (mayContinue(lines[i - 1], lines[i]) && breaksMidSentence(lines[i - 1], lines[i])) {
      wraps.push(i);
    }
  }
  if (wraps.length === 0) return continues;

  const isFurniture = detectPageFurniture(lines);
  let nearest = 0;
  for (let i = 1; i < lines.length; i++) {
    const [previous, line] = [lines[i - 1], lines[i]];
    while (wraps[nearest] < i && nearest < wraps.length - 1) nearest++;
    if (width(previous) < NARROWEST_WRAP || !mayContinue(previous, line)) continue;
    const widths = wraps
      .slice(Math.max(0, nearest - 6), nearest + 6)
      .filter((wrap) => Math.abs(wrap - i) <= EVIDENCE_REACH)
      .map((wrap) => width(lines[wrap - 1]));
    const isWrap = continues[i] || wraps[nearest] === i || fillsWidth(previous, line, widths);
    continues[i] = isWrap && !isFurniture(previous, line);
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
    width(previous) >= NARROWEST_WRAP &&
    width(previous) <= WIDEST_WRAP &&
    STARTS_LOWER_CASE.test(line.content) &&
    /[\p{L}\d,;-]$/u.test(previous.content.slice(-2)) &&
    /\S \S+ \S+ \S/.test(previous.content) &&
    !/^(?:https?:|www\.)/.test(line.content) &&
    !opensWithCode(line.content)
  );
}

/** Whatever the width, a sentence goes on after "by" or a comma, and until its markup closes. */
function isUnfinished(previous: Line, line: Line): boolean {
  const [tail, head] = [previous.content.slice(-300), line.content.slice(0, 300)];
  if (width(previous) >= NARROWEST_WRAP && DANGLING_WORD.test(tail.slice(-12))) {
    return !PAGE_NUMBER.test(line.content);
  }
  const leavesOpen = (opener: string, closer: string): boolean =>
    tail.lastIndexOf(opener) > tail.lastIndexOf(closer) && head.split(opener)[0].includes(closer);
  const hasLoneBold = (text: string): boolean => text.split('**').length % 2 === 0;
  return (
    leavesOpen('(', ')') ||
    leavesOpen('[', ']') ||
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
  if (Math.max(width(previous), width(line)) > widest + 12 && line.content.includes(' '))
    return false;
  const nextWord = /^\S*/.exec(line.content)![0];
  // Text from a PDF is wrapped by the width of its letters, not by their number.
  const slack = ENDS_SENTENCE.test(previous.content) ? 0 : 0.06 * widest;
  return width(previous) + 1 + nextWord.length > widest - slack;
}

/** Running heads and page numbers stand in the middle of a sentence, but are no part of it. */
function detectPageFurniture(lines: readonly Line[]): (previous: Line, line: Line) => boolean {
  const shape = (line: Line): string => line.content.replace(/\d+/g, '0').replace(/\s\s+/g, ' ');
  const neighbours = new Map<string, { before: Set<string>; after: Set<string> }>();
  lines.forEach((line, i) => {
    if (width(line) > WIDEST_WRAP || STARTS_LOWER_CASE.test(line.content)) return;
    if (line.content.endsWith('.')) return;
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

function width(line: Line): number {
  return line.indent + line.end - line.start;
}
