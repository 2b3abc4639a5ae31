import { outside, type Span, trimmed } from '../../span';
import type { PrintedPage } from './layout';
import { breaksSentence, endsMidPhrase, isCode } from './lineKinds';
import { type NumberColumn, findChains, findColumn, listMarginNumbers } from './marginColumns';
import { shareOf } from './series';

const STEPS = [1, 5];
/** A question or an answer in a transcript, whose lines are too short to wrap. */
const TURN = /^(?:\d+\s+)?[QA][.:]?(?:\s\s|$)|^(?:\d+\s+)?[QA][.:] /;

/**
 * Finds line numbers in the margins. Unlike the numbers in tables, lists and code, they interrupt
 * sentences.
 */
export function findLineNumbers(
  text: string,
  pages: readonly PrintedPage[],
  isPaged: boolean,
): Span[] {
  const marks = pages.map(listMarginNumbers);
  if (!isPaged) {
    const chains = STEPS.flatMap((step) =>
      findChains(marks[0], step).map((chain) => ({ marks: chain, step })),
    );
    return inOrder(chains.filter((column) => cutsSentences(text, pages[0], column, 0.4)));
  }
  for (const step of STEPS) {
    const columns = marks.map((each) => findColumn(each, step));
    const margins = keepMargins(text, pages, columns);
    if (margins.length > 0) return inOrder(margins);
  }
  return [];
}

/** Takes one column of numbers for each page, and keeps those that are line numbers. */
function keepMargins(
  text: string,
  pages: readonly PrintedPage[],
  columns: readonly NumberColumn[],
): NumberColumn[] {
  const isCertain = columns.map(
    (column, i) => fillsPage(pages[i], column) && cutsSentences(text, pages[i], column, 0.25),
  );
  const isLikely = columns.map((column, i) => isCertain[i] || mayBeMargin(text, pages[i], column));
  const continuesCount = columns.map((column, i) => i > 0 && follows(columns[i - 1], column));
  const isMargin = isLikely.map(
    (is, i) =>
      isCertain[i] ||
      (is &&
        ((isLikely[i - 1] && continuesCount[i]) || (isLikely[i + 1] && continuesCount[i + 1]))),
  );
  const count = (flags: readonly boolean[]): number => flags.filter(Boolean).length;
  const filled = count(pages.map((page) => page.length > 0));
  const least = count(continuesCount) >= 0.7 * filled ? 2 : Math.min(filled / 2, 8);
  if (!isCertain.includes(true) && count(isMargin) < least) return [];
  // Line numbers continue through pages of references and formulas, which have no sentences to cut.
  for (let i = 1; i < columns.length; i++) isMargin[i] ||= isMargin[i - 1] && continuesCount[i];
  for (let i = columns.length - 2; i >= 0; i--)
    isMargin[i] ||= isMargin[i + 1] && continuesCount[i + 1];
  return columns.filter((_, i) => isMargin[i]);
}

/** Removes spans from lines. A line that loses its start loses its indent. */
export function linesWithout(
  text: string,
  lines: PrintedPage,
  spans: readonly Span[],
): PrintedPage {
  const kept = outside(
    lines.map((line) => ({ ...line, whole: line })),
    spans,
  );
  return kept.flatMap(({ whole, ...part }) => {
    const { start, end } = trimmed(text, part);
    const indent = start === whole.start ? whole.indent : 0;
    return start < end ? [{ ...part, start, end, indent, text: text.slice(start, end) }] : [];
  });
}

function inOrder(columns: readonly NumberColumn[]): Span[] {
  const marks = new Set(columns.flatMap((column) => column.marks));
  return [...marks].map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);
}

function rowsOf({ marks }: NumberColumn): [first: number, last: number] {
  return [
    marks.reduce((row, mark) => Math.min(row, mark.row), Infinity),
    marks.reduce((row, mark) => Math.max(row, mark.row), -1),
  ];
}

function fillsPage(page: PrintedPage, column: NumberColumn): boolean {
  const [first, last] = rowsOf(column);
  return last - first + column.step + 4 >= 0.6 * page.length;
}

/** Whether at least `share` of the numbers stand in the middle of a sentence, as regularly as the lines. */
function cutsSentences(
  text: string,
  page: PrintedPage,
  column: NumberColumn,
  share: number,
): boolean {
  const { marks, step } = column;
  if (marks.length < (step === 1 ? 5 : 4)) return false;
  const [first, last] = rowsOf(column);
  const numbers = inOrder([column]);
  const lines = linesWithout(text, page.slice(Math.max(0, first - 1), last + 2), numbers);
  const perNumber = lines.length / marks.length / step;
  if (perNumber < 0.35 || perNumber > 1.6 || shareOf(lines, (line) => isCode(line.text)) > 0.15)
    return false;
  const wraps = lines
    .slice(1)
    .flatMap((line, i) =>
      breaksSentence(lines[i], line) || endsMidPhrase(lines[i].text)
        ? [{ start: lines[i].end, end: line.start }]
        : [],
    );
  // Items in lower case, with no full stops, may be a list.
  const hasSentences = lines.some((line) => /\p{Ll}[.?!](?: |$)/u.test(line.text));
  return (
    hasSentences &&
    marks.length - outside(numbers, wraps).length >= Math.max(2, share * marks.length)
  );
}

/** Weaker evidence of line numbers, which is enough if neighbouring pages are numbered too. */
function mayBeMargin(text: string, page: PrintedPage, column: NumberColumn): boolean {
  const { marks, step } = column;
  if (marks.length * step < 15) return false;
  if (fillsPage(page, column) && cutsSentences(text, page, column, 0.08)) return true;
  const turns = page.filter((line) => TURN.test(line.text)).length;
  if (marks[0].value === 1 && turns >= 0.25 * marks.length) return true;
  // A chart's axis also reads 5, 10, 15.
  if (step > 1 && marks[0].value === step) return false;
  // Some extractors write the numbers as a separate block, with about one for each line of text.
  const rows = new Set(marks.flatMap(({ row, place }) => (place === 'alone' ? [row] : [])));
  if (shareOf(marks, ({ row }) => rows.has(row) && (rows.has(row - 1) || rows.has(row + 1))) < 0.5)
    return false;
  const lines = linesWithout(text, page, inOrder([column])).filter((line) => line.text.length > 12);
  const wraps = lines.filter((line, i) => i > 0 && breaksSentence(lines[i - 1], line)).length;
  return marks.length * step >= 0.6 * lines.length && wraps >= Math.max(2, 0.2 * lines.length);
}

/** Whether a page's count carries on from that of the page before, or starts afresh as that did. */
function follows({ marks: before, step }: NumberColumn, { marks }: NumberColumn): boolean {
  if (before.length === 0 || marks.length === 0) return false;
  const advance = marks[0].value - before[before.length - 1].value;
  if (advance > 0 && advance <= 3 * step) return true;
  const isAsLong =
    Math.min(marks.length, before.length) >= 0.7 * Math.max(marks.length, before.length);
  return marks[0].value === step && before[0].value === step && isAsLong;
}
