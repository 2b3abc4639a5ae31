import { median } from 'es-toolkit';
import { findInterruptions } from './interruptions';
import { isProse, isTitleLike, isUnfinished } from './lineKinds';
import { findNumberLines } from './numbering';
import { EDGE_DEPTH, LONGEST_LINE, type PrintedLine, type PrintedPage } from './layout';
import { cutAt } from './pageMarks';
import { mentionsPage, type PageNumber, readLabel, readPageNumbers } from './pageNumbers';
import { countPages, groupBy, shapeOf, shareOf } from './series';

/**
 * The length of a page in characters. Numbers closer together are a list, and further apart are
 * chapters.
 */
const PAGE_LENGTH = { least: 100, most: 12_000 };
/** The least page length for finding pages by an unnumbered header, which is weaker evidence. */
const FULL_PAGE = 600;
const LONGEST_LABEL = 14;
const LONGEST_HEADER = 120;
const RULE = /^(?:-{3,}|\*{3,}|_{3,})$/;

interface IndexedLine {
  line: PrintedLine;
  row: number;
}

interface Numbered extends PageNumber, IndexedLine {}

/** Guesses the pages of a text with no page breaks. Unless the evidence is clear, it is one page. */
export function guessPages(lines: PrintedPage): PrintedPage[] {
  return cutAtRules(lines) ?? cutAfterNumbers(lines) ?? cutBeforeHeaders(lines) ?? [lines];
}

/**
 * Splits at horizontal rules if they look like page breaks, which unlike section breaks interrupt
 * sentences.
 */
function cutAtRules(lines: PrintedPage): PrintedPage[] | undefined {
  const pages = cutAt(lines, ({ text, hasBlankLine }) => hasBlankLine.top && RULE.test(text));
  if (pages.length < 3) return undefined;
  const interruptions = findInterruptions(pages);
  const cuts = pages.filter((page, i) =>
    [pages[i - 1]?.at(-1), page.at(0)].some((line) => line && interruptions.has(line)),
  );
  if (isOften(cuts.length, pages.length)) return pages;
  // "3" or "Page 3" may open a writer's section, but does not close one.
  const numbers = findNumberLines(pages, interruptions).filter(
    ({ side, form, isNamed, line }) =>
      !line.role &&
      (cuts.length > 0 ||
        (form === 'inline' && !isNamed) ||
        (side === 'bottom' && line.hasBlankLine.top)),
  );
  return countPages(numbers) >= Math.max(3, pages.length / 2) ? pages : undefined;
}

function cutAfterNumbers(lines: PrintedPage): PrintedPage[] | undefined {
  const numbers: Numbered[] = [];
  lines.forEach((line, row) => {
    const { text, role } = line;
    if (text.length > LONGEST_LINE || role === 'verbatim' || !/\d/.test(text)) return;
    const label = text.length <= LONGEST_LABEL && readLabel(text);
    for (const number of mentionsPage(text) ? readPageNumbers(text) : label ? [label] : []) {
      if (number.digits === 'arabic' && (number.form === 'alone' || number.isNamed))
        numbers.push({ ...number, row, line });
    }
  });
  if (numbers.length < 3) return undefined;
  const runs = groupBy(numbers, ({ line }) => shapeOf(line.text)).flatMap(findRuns);
  if (runs.length === 0) return undefined;
  const cutAfter = (chosen: readonly IndexedLine[][]): PrintedPage[] =>
    cutBefore(
      lines,
      chosen.flat().map(({ row }) => row + 1),
    );
  const interruptions = findInterruptions(cutAfter(runs));
  const sure = runs.filter((run) => {
    const cuts = run.filter(({ line }) => interruptions.has(line)).length;
    const [{ isNamed, line }] = run;
    if (isNamed) return cuts > 0 || /\d ?(?:of|\/) ?\d/.test(line.text);
    const looksPaged = hasHeader(lines, run) || (run.length > 5 && isPageApart(run));
    return isOften(cuts, run.length) || (cuts > 0 && looksPaged);
  });
  if (sure.length === 0) return undefined;
  return cutAfter(sure.map((run) => withoutDoubtful(run, lines)));
}

/** Drops the numbers that could be confused with the same number in a nearby chart or table. */
function withoutDoubtful(run: readonly Numbered[], lines: PrintedPage): Numbered[] {
  return run.filter(({ line, row, isNamed }, i) => {
    if (isNamed) return true;
    const beside = [lines[row - 1], lines.at(row + 1)];
    if (beside.some((other) => other && !/\p{L}/u.test(other.text))) return false;
    const near = lines.slice(run[i - 1]?.row ?? row, run.at(i + 1)?.row ?? row + 1);
    const isAlone = near.every((other) => other === line || other.text !== line.text);
    const isInner = i > 0 && i < run.length - 1;
    // The first and last number have a neighbour on one side only, so they must also be set off
    // from the text.
    return (
      isAlone &&
      (isInner ||
        (line.hasBlankLine.top && line.hasBlankLine.bottom) ||
        beside.every((other) => !other || isProse(other.text)))
    );
  });
}

/** Whether most of the numbers are next to a repeated header line. */
function hasHeader(lines: PrintedPage, run: readonly IndexedLine[]): boolean {
  return [-1, 1].some((step) => {
    const beside = run.flatMap(({ row }) => lines[row + step] ?? []).filter(mayBeHeader);
    return mostlyRecur(
      beside.map(({ text }) => text),
      run.length,
    );
  });
}

/** Finds the pages by a running header: a line that recurs a page apart, sometimes in mid-sentence. */
function cutBeforeHeaders(lines: PrintedPage): PrintedPage[] | undefined {
  if (!mayHaveCuts(lines)) return undefined;
  const rows = lines.map((line, row) => ({ line, row }));
  const named = rows.filter(({ line }) => mayBeHeader(line));
  const series = [...groupBy(named, ({ line }) => line.text), ...findNumberedHeaders(rows)].filter(
    isPageApart,
  );
  if (series.length === 0) return undefined;
  const cutAbove = (chosen: readonly IndexedLine[][]): PrintedPage[] => {
    const starts = new Set(chosen.flat().map(({ row }) => row));
    // A footer followed by a header, or a two-line header, is one page break.
    return cutBefore(
      lines,
      [...starts].filter((row) => !starts.has(row - 1)),
    );
  };
  const interruptions = findInterruptions(cutAbove(series));
  const countCuts = (alike: readonly IndexedLine[]): number =>
    alike.filter(({ line }) => interruptions.has(line)).length;
  const sure = series.filter((alike) => isOften(countCuts(alike), alike.length));
  return countCuts(sure.flat()) >= 3 ? cutAbove(sure) : undefined;
}

/**
 * A quick check that at least two sentences could be interrupted by a header. Most texts fail it.
 */
function mayHaveCuts(lines: PrintedPage): boolean {
  let cuts = 0;
  return lines.some((line, row) => {
    if (!/^\p{Ll}/u.test(line.text)) return false;
    let hasPassedHeader = false;
    for (let i = row - 1; i >= Math.max(0, row - 2 * EDGE_DEPTH - 1); i--) {
      if (hasPassedHeader && isUnfinished(lines[i].text)) return ++cuts === 2;
      hasPassedHeader ||= lines[i].text.length <= LONGEST_LABEL || mayBeHeader(lines[i]);
    }
    return false;
  });
}

/**
 * Finds runs of headers with the page number at one end. A chapter's first page may have the number
 * alone.
 */
function findNumberedHeaders(rows: readonly IndexedLine[]): IndexedLine[][] {
  const numbers = rows.flatMap(({ line, row }): Numbered[] =>
    !line.role && (line.text.length <= LONGEST_LABEL || mayBeHeader(line))
      ? readPageNumbers(line.text)
          .filter(({ form, end }) => form === 'alone' || (end !== 'neither' && mayBeHeader(line)))
          .map((number) => ({ ...number, line, row }))
      : [],
  );
  // Footnotes also have rising numbers, but they start with the number and their words differ.
  return findRuns(numbers).filter(
    (run) =>
      run.some(({ end }) => end === 'right') &&
      mostlyRecur(
        run.map(({ line }) => shapeOf(line.text)),
        run.length,
      ),
  );
}

/**
 * Whether the lines are evenly spaced, a page apart. Speakers' names and box titles repeat less
 * evenly.
 */
function isPageApart(alike: readonly IndexedLine[]): boolean {
  const steps = alike.slice(1).map(({ line }, i) => line.start - alike[i].line.end);
  const usual = steps.length > 0 ? median(steps) : 0;
  return (
    usual >= FULL_PAGE && shareOf(steps, (step) => step > usual / 2 && step < 2 * usual) >= 0.75
  );
}

/**
 * Whether enough breaks interrupt a sentence. About one page break in five does, and almost no
 * section break.
 */
function isOften(cuts: number, breaks: number): boolean {
  return cuts >= Math.max(2, breaks / 10);
}

function mostlyRecur(texts: readonly string[], outOf: number): boolean {
  const recurring = groupBy(texts, (text) => text).filter(({ length }) => length > 1);
  return recurring.flat().length >= 0.6 * outOf;
}

/** One word, with or without a number, is more often a speaker or a label. */
function mayBeHeader(line: PrintedLine): boolean {
  const { text, hasBlankLine, role } = line;
  if (
    !hasBlankLine.top ||
    !hasBlankLine.bottom ||
    text.length > LONGEST_HEADER ||
    role === 'verbatim'
  )
    return false;
  return (
    /^[\p{L}\d©](?!.*\]\()(?!.*\d:\d\d).*\p{L}\P{L}* \P{L}*\p{L}/u.test(text) && isTitleLike(line)
  );
}

/** Lists the runs of three or more numbers that rise by one, about a page apart. */
function findRuns(numbers: readonly Numbered[]): Numbered[][] {
  const runs: Numbered[][] = [];
  const byLastValue = new Map<number, Numbered[]>();
  for (const number of numbers) {
    const before = byLastValue.get(number.value - 1) ?? [];
    const length = number.line.start - (before.at(-1)?.line.end ?? -Infinity);
    const run = length >= PAGE_LENGTH.least && length <= PAGE_LENGTH.most ? before : [];
    if (run === before) byLastValue.delete(number.value - 1);
    if (run.push(number) === 3) runs.push(run);
    // A stray number must not replace an existing run that ends in the same value.
    if (run.length > 1 || (byLastValue.get(number.value)?.length ?? 0) < 2)
      byLastValue.set(number.value, run);
  }
  return runs;
}

function cutBefore(lines: PrintedPage, rows: readonly number[]): PrintedPage[] {
  const starts = [...new Set([0, ...rows])].sort((a, b) => a - b);
  return starts.map((start, i) => lines.slice(start, starts[i + 1]));
}
