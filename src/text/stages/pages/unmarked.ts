import {
  findInterruptions,
  groupBy,
  LONGEST_LINE,
  type Page,
  type PageLine,
  shapeOf,
} from './layout';
import { mentionsPage, type PageNumber, readPageNumbers } from './pageNumbers';

/** In characters. What is numbered more closely is a list, and more widely a book's chapters. */
const PAGE_LENGTH = { least: 200, most: 12_000 };
const LONGEST_LABEL = 14;

interface Numbered extends PageNumber {
  line: PageLine;
  row: number;
}

/** Cuts a text that has no form feeds after its page numbers, if they can be nothing else. */
export function guessPages(lines: Page): Page[] | undefined {
  const numbers = lines.flatMap((line, row): Numbered[] => {
    if (line.text.length > (mentionsPage(line.text) ? LONGEST_LINE : LONGEST_LABEL)) return [];
    return readPageNumbers(line.text)
      .filter(({ digits, form, isNamed }) => digits === 'arabic' && (form === 'alone' || isNamed))
      .map((number) => ({ ...number, row, line }));
  });
  const runs = groupBy(numbers, ({ line }) => shapeOf(line.text)).flatMap(findRuns);
  if (runs.length === 0) return undefined;
  const interruptions = findInterruptions(cutAfter(lines, runs));
  const sure = runs.filter((run) => {
    const cuts = run.filter(({ line }) => interruptions.has(line)).length;
    const [{ isNamed, line }] = run;
    if (isNamed) return cuts > 0 || /\d ?(?:of|\/) ?\d/.test(line.text);
    return cuts >= Math.max(3, run.length / 4);
  });
  return sure.length > 0 ? cutAfter(lines, sure) : undefined;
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
    // A stray number must not displace a run that has come as far.
    if (run.length > 1 || (byLastValue.get(number.value)?.length ?? 0) < 2)
      byLastValue.set(number.value, run);
  }
  return runs;
}

function cutAfter(lines: Page, runs: readonly Numbered[][]): Page[] {
  const starts = [0, ...new Set(runs.flat().map(({ row }) => row + 1))].sort((a, b) => a - b);
  return starts.map((start, i) => lines.slice(start, starts[i + 1]));
}
