import type { PrintedPage, PrintedLine } from './layout';

/** What converters write between pages in place of a form feed, when they are asked to. */
const PAGE_MARK = new RegExp(
  [
    // marker
    String.raw`^\{\d{1,5}\}-{20,}$`,
    // pymupdf4llm
    String.raw`^--- end of page[\w.]{0,20}=\d{1,5} ---$`,
    // docling, and others
    String.raw`^<!-- ?page[ _-]?break ?-->$`,
  ].join('|'),
  'i',
);

/**
 * Splits at page markers. Like form feeds, they belong to no page, are not scored and stay in the
 * document.
 */
export function cutAtPageMarks(lines: PrintedPage): PrintedPage[] {
  return cutAt(lines, ({ text }) => '{-<'.includes(text[0]) && PAGE_MARK.test(text));
}

/** Splits lines into pages at each break, and drops the breaks. */
export function cutAt(lines: PrintedPage, isBreak: (line: PrintedLine) => boolean): PrintedPage[] {
  const pages: PrintedPage[] = [[]];
  for (const line of lines) {
    if (line.role !== 'verbatim' && isBreak(line)) pages.push([]);
    else pages[pages.length - 1].push(line);
  }
  return pages;
}
