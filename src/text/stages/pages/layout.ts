import { breaksIn } from '../../edits';
import { type Span, spansMatching, trimmed } from '../../span';

/** A non-blank line, without the whitespace around it. */
export interface PrintedLine extends Span {
  text: string;
  indent: number;
  /** Whether a blank line, or the page's edge, lies above it and below it. */
  hasBlankLine: Record<PageSide, boolean>;
  /** Its kind in Markdown, if it is not a paragraph. `verbatim` is code, a table or front matter. */
  role?: 'heading' | 'verbatim';
}

export type PrintedPage = PrintedLine[];
export const SIDES = ['top', 'bottom'] as const;
export type PageSide = (typeof SIDES)[number];

/**
 * How many lines from a page's edge can be furniture: headers, footers and page numbers. Some
 * extractors put each part of a header on its own line.
 */
export const EDGE_DEPTH = 4;
/** A longer line is never furniture, and patterns read only this much of it. */
export const LONGEST_LINE = 400;

/** Separates the left, middle and right parts of a header. */
export const WIDE_GAP = /\s{5,}|\t\s*/;

/** Cuts a text at its form feeds. Empty pages are kept, as they count in the numbering. */
export function splitPages(text: string): PrintedPage[] {
  const pages: PrintedPage[] = [[]];
  for (const line of spansMatching(text, /\f|[^\f\r\n]+/g)) {
    if (text[line.start] === '\f') pages.push([]);
    const { start, end } = trimmed(text, line);
    if (start === end) continue;
    const page = pages[pages.length - 1];
    const above = page.at(-1);
    const top =
      !above ||
      (start - above.end > 1 && breaksIn(text, { start: above.end, end: start }).length > 1);
    if (above) above.hasBlankLine.bottom = top;
    const hasBlankLine = { top, bottom: true };
    page.push({
      start,
      end,
      text: text.slice(start, end),
      indent: start - line.start,
      hasBlankLine,
      role: undefined,
    });
  }
  return pages;
}

/** The lines nearest to one edge, the outermost first. */
export function edgeOf(page: PrintedPage, side: PageSide, depth = EDGE_DEPTH): PrintedLine[] {
  return side === 'top' ? page.slice(0, depth) : page.slice(-depth).reverse();
}

export function opposite(side: PageSide): PageSide {
  return side === 'top' ? 'bottom' : 'top';
}
