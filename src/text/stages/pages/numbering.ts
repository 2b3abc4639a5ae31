import {
  edgeOf,
  LONGEST_LINE,
  type PageSide,
  type PrintedLine,
  type PrintedPage,
  SIDES,
  WIDE_GAP,
} from './layout';
import { isFootnote, isRow, isRunningText, isTitleLike, mayBeFurniture } from './lineKinds';
import { fillGaps } from './numberingGaps';
import { type NumberLine, type PageNumber, readPageNumbers } from './pageNumbers';
import { countPages, findSeries, groupBy, shapeOf, shareOf } from './series';

interface Candidate extends NumberLine {
  /** Only possible furniture lies between it and the page's edge. */
  isAtEdge: boolean;
  /** The next line inwards has no letters: both may be cells of a table. */
  isAmongNumbers: boolean;
  /** It is set out as the value of a form's field. */
  isField: boolean;
}

/** What is known of the whole document. */
interface DocumentFacts {
  /** The number of non-empty pages. */
  filled: number;
  /** False for forms, invoices and slides. */
  hasParagraphs: boolean;
  interruptions: ReadonlySet<PrintedLine>;
}

/**
 * How far a page number may exceed the page's index. A greater number is a year or a serial number.
 */
const MAX_NUMBER_OFFSET = { paragraphs: 900, other: 10 };
/** A Bates number, as stamped on each page of legal documents. */
const STAMP = /\p{Lu}{2}[-_ ]?0\d{5,}$/u;
const FIELD_NAME = /(?:[:#]|\b(?:no|nr|number)\.?)$/i;

/** Finds the numbers that rise with the pages, at their edges. */
export function findNumberLines(
  pages: readonly PrintedPage[],
  interruptions: ReadonlySet<PrintedLine>,
): NumberLine[] {
  const filled = pages.filter((page) => page.length > 0).length;
  const facts = { filled, hasParagraphs: isRunningText(pages), interruptions };
  const series = findSeries(
    listCandidates(pages),
    ({ digits, value, page }) => `${digits} ${value - page}`,
  )
    .map((all) => ({ all, sure: keepSure(all, facts) }))
    .filter(({ sure }) => isNumbering(sure, filled))
    .sort((a, b) => b.sure.length - a.sure.length);
  const numberLines: NumberLine[] = [];
  const numbered = new Set<number>();
  for (const { all, sure } of series) {
    // On pages that already have a number, another rising series counts chapters or footnotes.
    const own = sure.filter(
      ({ page, form, isNamed }) => isNamed || form !== 'alone' || !numbered.has(page),
    );
    if (!isNumbering(own, filled)) continue;
    for (const { page } of own) numbered.add(page);
    for (const numberLine of [...own, ...fillGaps(pages, own, all, numbered)]) {
      numberLines.push(numberLine);
      numbered.add(numberLine.page);
    }
  }
  return numberLines;
}

function listCandidates(pages: readonly PrintedPage[]): Candidate[] {
  const edges = SIDES.flatMap((side) =>
    pages.flatMap((lines, page) => edgeOf(lines, side).map((line) => ({ page, side, line }))),
  );
  const alike = findSeries(edges, ({ side, line }) => side + shapeOf(line.text));
  const recurring = new Set(
    alike.flatMap((each) => (countPages(each) > 1 ? each.map(({ line }) => line) : [])),
  );
  return pages.flatMap((lines, page) =>
    SIDES.flatMap((side) =>
      edgeOf(lines, side).flatMap((line, depth, edge) => {
        if (line.text.length > LONGEST_LINE || 2 * depth >= lines.length) return [];
        const isAtEdge = edge
          .slice(0, depth)
          .every(
            (outer) =>
              (recurring.has(outer) && mayBeFurniture(outer)) ||
              (side === 'top' && depth === 1 && isTitleLike(outer) && outer.hasBlankLine.bottom),
          );
        const isAmongNumbers = /^[\d.,\s]+$/.test(edge[depth + 1]?.text ?? '');
        return readPageNumbers(line.text).map((number) => ({
          ...number,
          page,
          side,
          depth,
          line,
          isAtEdge,
          isAmongNumbers,
          isField: isField(
            number,
            line,
            lines[side === 'top' ? depth - 1 : lines.length - depth - 2],
            edge.at(depth + 1),
          ),
        }));
      }),
    ),
  );
}

/** Whether a field's name comes before a number, or its line is one of several with a name and a value. */
function isField(
  { form }: PageNumber,
  line: PrintedLine,
  above?: PrintedLine,
  inner?: PrintedLine,
): boolean {
  if (form === 'alone') return FIELD_NAME.test(above?.text ?? '');
  const cells = line.text.split(WIDE_GAP);
  if (cells.length !== 2) return false;
  const isOneOfSeveral = inner?.text.split(WIDE_GAP).length === 2 && inner.indent === line.indent;
  return FIELD_NAME.test(cells[0]) || isOneOfSeveral;
}

/** Keeps the candidates of a series that can only be page numbers. */
function keepSure(series: readonly Candidate[], facts: DocumentFacts): NumberLine[] {
  const sure = groupBy(series, ({ side, form, line }) => side + form + shapeOf(line.text)).flatMap(
    (alike) => alike.filter(pageNumberTest(alike, facts)),
  );
  const inline = SIDES.flatMap((side) => findInlineNumbers(series, side, facts.interruptions));
  const outermost = groupBy(
    new Set([...sure, ...inline]),
    ({ page, side }) => `${page} ${side}`,
  ).flatMap((rivals) =>
    rivals.toSorted((a, b) => a.depth - b.depth).filter(({ isNamed }, i) => i === 0 || isNamed),
  );
  // A page may have its number at both edges, as when chapter 3 opens page 3. Prefer the edge that
  // most pages use.
  const usualSide = shareOf(outermost, ({ side }) => side === 'top') > 0.5 ? 'top' : 'bottom';
  const settled = new Set(
    outermost.flatMap(({ page, side }) => (side === usualSide ? [page] : [])),
  );
  const isBothWays = outermost.length > 1.6 * settled.size;
  return outermost
    .filter(
      ({ page, side, form, isNamed }) =>
        side === usualSide || !settled.has(page) || isNamed || (isBothWays && form !== 'alone'),
    )
    .sort((a, b) => a.page - b.page);
}

/**
 * Returns a test for whether a candidate is a page number. `alike` are the lines of its series that
 * differ only in their numbers.
 */
function pageNumberTest(
  alike: readonly Candidate[],
  facts: DocumentFacts,
): (candidate: Candidate) => boolean {
  const { filled, hasParagraphs, interruptions } = facts;
  const count = countPages(alike);
  const interrupts = alike.some(({ line }) => interruptions.has(line));
  const isEverywhere = count >= Math.max(4, 0.8 * filled);
  const mayBeCells = count < filled / 2 && alike.every(({ isAmongNumbers }) => isAmongNumbers);
  const mayCountThings = !interrupts && countsThings(alike, hasParagraphs);
  return ({ form, isNamed, isAtEdge, digits, side, depth, line }) => {
    if (form !== 'inline' && !isNamed && mayCountThings) return false;
    if (form === 'alone') {
      const mayNumberPoem = digits === 'capitals' && side === 'top' && !interrupts;
      return isNamed || (isAtEdge && !mayNumberPoem && (digits === 'roman' || !mayBeCells));
    }
    if (!mayBeFurniture(line) && !(isNamed && count > 1)) return false;
    if (form === 'apart') {
      if (isNamed) return true;
      if (isRow(line) && !interrupts && !isEverywhere) return false;
      return count > 1 ? isAtEdge : depth === 0 && /\S {12}/.test(line.text) && !isRow(line);
    }
    if (!isAtEdge || (count < 2 && !(isNamed && /\d of \d/.test(line.text)))) return false;
    if (isNamed) return true;
    if (STAMP.test(line.text)) return interrupts || (side === 'bottom' && hasParagraphs);
    // "Question 3" may open page 3 and "Take 3 a day" may end it, but neither would interrupt a
    // sentence.
    return !isFootnote(line, side) && cutSentences(alike, interruptions);
  };
}

/** Whether the numbers may count something else, such as invoices, days or years, one to a page. */
function countsThings(alike: readonly Candidate[], hasParagraphs: boolean): boolean {
  const [{ value, page, form, side, depth, line }] = alike;
  // Only page numbers are written as "- 12 -" or "12 / 30".
  if (form === 'alone' && /^[-–—−[~|]|\d ?(?:of|\/) ?\d/.test(line.text)) return false;
  if (alike.length > 1 && alike.every(({ isField }) => isField)) return true;
  if (value - page > MAX_NUMBER_OFFSET[hasParagraphs ? 'paragraphs' : 'other']) return true;
  return !hasParagraphs && side === 'top' && (form === 'apart' || depth > 0);
}

/** Whether at least a tenth of the lines interrupt a sentence. Fewer could be chance. */
function cutSentences(
  lines: readonly Candidate[],
  interruptions: ReadonlySet<PrintedLine>,
): boolean {
  return shareOf(lines, ({ line }) => interruptions.has(line)) >= 0.1;
}

/**
 * Finds page numbers joined to a header by a single space, where the header may differ on every
 * page. They must alternate sides or interrupt sentences, which numbered headings do not.
 */
function findInlineNumbers(
  series: readonly Candidate[],
  side: PageSide,
  interruptions: ReadonlySet<PrintedLine>,
): Candidate[] {
  const heads = series.filter(
    (each) =>
      each.side === side &&
      each.depth === 0 &&
      // A 1 may just be "Chapter 1".
      each.value > 1 &&
      each.form !== 'alone' &&
      each.end !== 'neither' &&
      mayBeFurniture(each.line) &&
      !isRow(each.line) &&
      !isFootnote(each.line, side),
  );
  const atLeft = heads.filter(({ end }) => end === 'left');
  const changesSides =
    Math.min(atLeft.length, heads.length - atLeft.length) > 1 &&
    heads.every(({ end, value }) => (end === 'left') === (value % 2 === 0));
  // Footnote numbers also rise and interrupt sentences, so ignore numbers that start a line at the
  // bottom.
  const cuts = cutSentences(
    heads.filter(({ end }) => side === 'top' || end === 'right'),
    interruptions,
  );
  if (!changesSides && !(heads.length > 2 && cuts)) return [];
  // A chapter's first page has its number elsewhere.
  const opening = new Set(series.flatMap(({ page, form }) => (form === 'alone' ? [page] : [])));
  const inStyle = groupBy(heads, ({ end, value }) => `${end} ${value % 2}`).flatMap((alike) =>
    alike.length > 1 || heads.length === 3 ? alike : [],
  );
  return inStyle.filter(({ page }) => !opening.has(page) || opening.size >= heads.length);
}

/** Whether a series is convincing as page numbers. Shorter series must pass stricter tests. */
function isNumbering(numberLines: readonly NumberLine[], pageCount: number): boolean {
  const count = countPages(numberLines);
  if (count === 0) return false;
  const [{ value, page, digits, form, side, depth, line, isNamed }] = numberLines;
  if (count > 2) return 3 * count > numberLines[numberLines.length - 1].page - page + 1;
  const isRoman = digits === 'roman';
  const countsFromStart = value === page + 1 || (isRoman && value <= page);
  if (count === 2)
    return isNamed || pageCount <= 3 || (countsFromStart && (isRoman || pageCount <= 5));
  if (form !== 'alone' || depth > 0) return false;
  if (isNamed) return true;
  if (!countsFromStart || !line.hasBlankLine.top) return false;
  return isRoman ? value > 1 : pageCount <= 2 && (page > 0 || side === 'bottom');
}
