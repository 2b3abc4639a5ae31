import { repeatsHeading, isChapterHeader } from './chapterHeaders';
import { type EdgeLine, placeLines, type Series } from './edges';
import { isProse, isRunningText, isTitleLike, mayBeFurniture } from './lineKinds';
import type { NumberLine } from './pageNumbers';
import {
  EDGE_DEPTH,
  LONGEST_LINE,
  type PageSide,
  type PrintedLine,
  type PrintedPage,
  WIDE_GAP,
} from './layout';
import { shareOf } from './series';

/** How many pages to each side `isRisingAndFalling` looks at. */
const NEARBY_PAGES = 8;

/** One edge of a document's pages. */
interface PageEdges {
  pages: readonly PrintedPage[];
  side: PageSide;
  edges: EdgeLine[][];
  /** The number of non-empty pages. */
  filled: number;
  /** False for slides and tables, whose repeated top lines are content. */
  hasParagraphs: boolean;
}

/** Finds the running headers or footers that do not contain the page number. */
export function findHeaders(
  pages: readonly PrintedPage[],
  side: PageSide,
  numberLines: readonly NumberLine[],
  interruptions: ReadonlySet<PrintedLine>,
): PrintedLine[] {
  const edges = placeLines(pages, side, numberLines, interruptions);
  const filled = edges.filter((edge) => edge.length > 0);
  const pageEdges = {
    pages,
    side,
    edges,
    filled: filled.length,
    hasParagraphs: isRunningText(pages),
  };
  const allSeries = new Set(edges.flat().map(({ series }) => series));
  const running = new Set([...allSeries].filter((series) => isRunning(series, pageEdges)));
  const heads = filled.flatMap((edge) => {
    const body = edge.findIndex(({ series }) => !running.has(series));
    const lines = body < 0 ? edge : edge.slice(0, body);
    // If lines keep repeating deep into the page, it is a form or a slide that is built up in
    // steps.
    return lines.length > EDGE_DEPTH ? [] : lines;
  });
  const withoutHeader = filled
    .map(([outermost]) => outermost)
    .filter(
      ({ series, numberLine }) =>
        !running.has(series) && !(numberLine?.side === side && numberLine.form !== 'alone'),
    );
  const isUsual = filled.length - withoutHeader.length >= Math.max(2, 0.3 * filled.length);
  const changing = pageEdges.hasParagraphs
    ? withoutHeader.filter((placed) => isChapterHeader(pages, side, placed, isUsual))
    : [];
  return [...heads, ...changing]
    .filter((placed) => !isTitle(placed, placed.page === filled[0][0].page, pageEdges))
    .map(({ line }) => line);
}

/** Whether a repeated line is a running header or footer, and not content that happens to repeat. */
function isRunning({ members, isThroughout }: Series, pageEdges: PageEdges): boolean {
  const count = members.length;
  if (count < 2) return false;
  const [{ line }] = members;
  const hasOnlyRepeatsOutside = ({ outer }: EdgeLine): boolean =>
    outer.every(({ series }) => series.members.length > 1);
  if (
    !mayBeFurniture(line) ||
    members.filter(hasOnlyRepeatsOutside).length < Math.max(2, count / 2)
  )
    return false;
  if (isRisingAndFalling(members, pageEdges)) return false;
  if (shareOf(members, ({ headsTable }) => headsTable) > 0.5) return false;
  const isSetApart = shareOf(members, (each) => each.isSetApart || each.isBesideNumber) >= 0.7;
  // A sentence of the body may appear at the edge twice by chance, so it needs more evidence.
  const mayBeSentence = isProse(line.text) && !(isTitleLike(line) && (isSetApart || isThroughout));
  if (mayBeSentence && !(isThroughout && (count > 3 || isSetApart))) return false;

  const { side, filled, hasParagraphs } = pageEdges;
  const interrupting = shareOf(members, ({ interrupts }) => interrupts);
  if (interrupting > 0 && isThroughout) return true;
  if (interrupting >= 0.1) {
    // Footnotes interrupt too, but stand above the page's number.
    const isFoot = count > 2 && members.every(({ isBesideNumber }) => isBesideNumber);
    if (side === 'top' || (isFoot && isTitleLike(line))) return true;
  }
  if (shareOf(members, ({ isBeyondNumber }) => isBeyondNumber) > 0.5)
    return isThroughout || (hasParagraphs && /^[\p{L}\d]/u.test(line.text));
  const isEverywhere = count >= Math.max(4, 0.9 * filled - 1);
  if (isEverywhere && hasParagraphs) return true;
  if (!isSetApart) return false;
  // On forms and slides, a repeated top line is a title, and a repeated sentence or field at the
  // bottom is content.
  if (!hasParagraphs)
    return isThroughout && side === 'bottom' && isTitleLike(line) && !line.text.includes(': ');
  if (isThroughout) return true;
  if (isStacked(members, pageEdges)) return false;
  const overNumber = members.filter(
    ({ outer, numberLine }) => outer.length === 0 && numberLine?.side === 'bottom',
  );
  return side === 'top' && overNumber.length > 3;
}

/**
 * Whether the line's number goes both up and down across pages, like exam marks or subtotals. A
 * footer's never does.
 */
function isRisingAndFalling(
  [{ line, outer, page }]: readonly EdgeLine[],
  { edges }: PageEdges,
): boolean {
  const shapeOf = ({ text }: PrintedLine): string =>
    text.slice(0, LONGEST_LINE).replace(/\d+/, '0');
  const numberIn = ({ text }: PrintedLine): number => Number(/\d+/.exec(text)?.[0]);
  if (Number.isNaN(numberIn(line))) return false;
  const numbers = edges
    .slice(Math.max(0, page - NEARBY_PAGES), page + NEARBY_PAGES)
    .flatMap((edge) => edge.at(outer.length)?.line ?? [])
    .filter((other) => shapeOf(other) === shapeOf(line))
    .map(numberIn);
  return (
    numbers.some((number, i) => number < numbers[i - 1]) &&
    numbers.some((number, i) => number > numbers[i - 1])
  );
}

/**
 * Whether several lines repeat together, as a table's header cells do when extracted one per line.
 */
function isStacked(members: readonly EdgeLine[], { edges }: PageEdges): boolean {
  const recursAsOften = ({ series }: EdgeLine): boolean =>
    series.members.length > members.length / 2;
  return shareOf(members, ({ page }) => edges[page].filter(recursAsOften).length > 2) > 0.5;
}

/** Whether this is the real title or chapter heading, which the later running headers repeat. */
function isTitle(placed: EdgeLine, isFirstPage: boolean, { pages, side }: PageEdges): boolean {
  const { page, line, numberLine, series } = placed;
  const [first = placed, second] = series.members;
  if (side === 'bottom') return first === placed && pages[page].length <= 3 && !numberLine;
  if (isFirstPage) {
    const isHeadOfExcerpt = (numberLine?.value ?? 1) > 1 && WIDE_GAP.test(line.text);
    return !isHeadOfExcerpt && !repeatsHeading(pages, placed);
  }
  if (placed.isBeyondNumber || placed.interrupts) return false;
  if (series.isThroughout && (first !== placed || page <= 2)) return false;
  const opening = pages[first.page];
  const followsCover = second === placed && opening.length < 12 && !isRunningText([opening]);
  return (first === placed || followsCover) && !repeatsHeading(pages, placed);
}
