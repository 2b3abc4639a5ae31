import { collapseWhitespace } from '../../span';
import { isProse } from './lineKinds';
import type { NumberLine } from './pageNumbers';
import {
  EDGE_DEPTH,
  edgeOf,
  LONGEST_LINE,
  opposite,
  type PageSide,
  type PrintedLine,
  type PrintedPage,
  WIDE_GAP,
} from './layout';
import { findSeries, groupBy } from './series';

/** A line near the top or bottom of a page, with facts about its position. */
export interface EdgeLine {
  page: number;
  line: PrintedLine;
  /** The lines between it and the edge, without the page number. */
  outer: EdgeLine[];
  /** The next line towards the middle of the page. */
  inner?: PrintedLine;
  /** A blank line separates it from `inner`. */
  isSetApart: boolean;
  /** It stands between the two halves of a sentence that a page break cuts. */
  interrupts: boolean;
  /** It looks like a table's row of column headings. */
  headsTable: boolean;
  numberLine?: NumberLine;
  isBesideNumber: boolean;
  /** The page's number stands between it and the body. */
  isBeyondNumber: boolean;
  series: Series;
}

/** The copies of one line at the same edge of nearby pages. */
export interface Series {
  members: EdgeLine[];
  /** It is on most pages, or on most of the odd or the even ones. */
  isThroughout: boolean;
}

/** Lists each page's lines from one edge inwards, going two lines deeper than furniture can be. */
export function placeLines(
  pages: readonly PrintedPage[],
  side: PageSide,
  numberLines: readonly NumberLine[],
  interruptions: ReadonlySet<PrintedLine>,
): EdgeLine[][] {
  const numbers = new Set(numberLines.map(({ line }) => line));
  const thisSideLast = numberLines.toSorted(
    (a, b) => Number(a.side === side) - Number(b.side === side),
  );
  const numberLineOf = new Map(thisSideLast.map((numberLine) => [numberLine.page, numberLine]));
  const edges = pages.map((lines, page) => {
    const numberLine = numberLineOf.get(page);
    const depth = numberLine?.side === side ? numberLine.depth : Infinity;
    const edge: EdgeLine[] = [];
    const rest = lines.filter((line) => !numbers.has(line));
    edgeOf(rest, side, EDGE_DEPTH + 2).forEach((line, i, near) => {
      const inner = near.at(i + 1);
      const [isSetApart, interrupts] = [line.hasBlankLine[opposite(side)], interruptions.has(line)];
      edge.push({
        page,
        line,
        outer: [...edge],
        inner,
        isSetApart,
        interrupts,
        headsTable: !interrupts && inner !== undefined && sharesColumns(line, inner, isSetApart),
        numberLine,
        isBesideNumber: numberLine?.form === 'alone' && (i === depth || i === depth - 1),
        isBeyondNumber: i < depth && depth < EDGE_DEPTH,
        series: { members: [], isThroughout: false },
      });
    });
    return edge;
  });
  const filled = pages.filter((page) => page.length > 0).length;
  for (const alike of findSeries(edges.flat(), ({ line }) => keyOf(line))) {
    const members = groupBy(alike, ({ page }) => String(page)).map(([outermost]) => outermost);
    const alternates =
      members.length > 2 && members.every(({ page }) => (page - members[0].page) % 2 === 0);
    const series = { members, isThroughout: members.length >= (alternates ? 0.35 : 0.6) * filled };
    for (const placed of members) placed.series = series;
  }
  return edges;
}

/**
 * The text by which headers are matched. Of a two-part header only the left is used, as the right
 * may name a section that changes often.
 */
function keyOf({ text, hasBlankLine }: PrintedLine): string {
  const parts = text.split(WIDE_GAP, 3);
  const hasTwoNames =
    parts.length === 2 &&
    parts.every((part) => /\p{L}{2}.* \p{L}/u.test(part.slice(0, LONGEST_LINE)));
  return collapseWhitespace(
    hasTwoNames && hasBlankLine.top && hasBlankLine.bottom ? parts[0] : text,
  );
}

function sharesColumns(line: PrintedLine, inner: PrintedLine, isSetApart: boolean): boolean {
  if (/^[-=_]+[+|\s]+[-=_][-=_+|\s]*$/.test(inner.text.slice(0, LONGEST_LINE))) return true;
  const [cells, below] = [line, inner].map(({ text }) => text.split(/\s{2,}|\t/).length);
  if (cells < 2 || below < 2) return false;
  return cells > 3 || (below >= cells && !isProse(inner.text)) || !isSetApart;
}
