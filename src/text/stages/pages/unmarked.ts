import { findInterruptions, groupBy, LONGEST_LINE, type Page, shapeOf, shareOf } from './layout';
import { mentionsPage, readPageNumbers } from './pageNumbers';

/** In characters. What is numbered more closely is a list, and more widely a book's chapters. */
const PAGE_LENGTH = { least: 200, most: 12_000 };
const LONGEST_LABEL = 14;

/** Cuts a text that has no form feeds after its page numbers, if they can be nothing else. */
export function guessPages(lines: Page): Page[] | undefined {
  const numbers = lines.flatMap((line, row) => {
    if (line.text.length > (mentionsPage(line.text) ? LONGEST_LINE : LONGEST_LABEL)) return [];
    return readPageNumbers(line.text)
      .filter(({ digits, form, isNamed }) => digits === 'arabic' && (form === 'alone' || isNamed))
      .map((number) => ({ ...number, row, line }));
  });
  for (const alike of groupBy(numbers, ({ line }) => shapeOf(line.text))) {
    type Run = typeof alike;
    const open = new Map<number, Run>();
    let longest: Run = [];
    for (const number of alike) {
      const before = open.get(number.value - 1) ?? [];
      const length = number.line.start - (before.at(-1)?.line.end ?? -Infinity);
      const run = length >= PAGE_LENGTH.least && length <= PAGE_LENGTH.most ? before : [];
      if (run === before) open.delete(number.value - 1);
      run.push(number);
      if (run.length > 1 || (open.get(number.value)?.length ?? 0) < 2) open.set(number.value, run);
      if (run.length > longest.length) longest = run;
    }
    if (longest.length < 3) continue;
    const starts = [0, ...longest.map(({ row }) => row + 1)];
    const pages = starts.map((start, i) => lines.slice(start, starts[i + 1]));
    const interruptions = findInterruptions(pages);
    const share = shareOf(longest, ({ line }) => interruptions.has(line));
    const { isNamed, line } = longest[0];
    const hasTotal = isNamed && /\d ?(?:of|\/) ?\d/.test(line.text);
    if (hasTotal || (isNamed ? share > 0 : share >= 0.25 && share * longest.length >= 3))
      return pages;
  }
  return undefined;
}
