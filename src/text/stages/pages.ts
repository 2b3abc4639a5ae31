import type { TextEdit } from '../edits';
import type { ProseFormat, Span } from '../span';
import { findInterruptions } from './pages/interruptions';
import { breaksSentence, isRunningText, isUnfinished } from './pages/lineKinds';
import { findNumberLines } from './pages/numbering';
import { findHeaders } from './pages/headers';
import {
  edgeOf,
  LONGEST_LINE,
  type PrintedLine,
  type PrintedPage,
  SIDES,
  splitPages,
} from './pages/layout';
import { withoutMarks, withVerbatim } from './pages/markdown';
import { findLineNumbers, linesWithout } from './pages/margins';
import type { NumberLine } from './pages/pageNumbers';
import { cutAtPageMarks } from './pages/pageMarks';
import { shapeOf } from './pages/series';
import { guessPages } from './pages/unmarked';
import type { PatternNoise, StageResult } from './stage';

const REASONS = {
  lineNumber: 'It is a line number from the margin.',
  pageNumber: "It stands at the page's edge, and holds a number that rises with the pages.",
  top: 'It is a running head: it stands where the pages around it have theirs.',
  bottom: 'It is a running foot: it stands where the pages around it have theirs.',
  printer: "It is a printer's or publisher's note at the page's edge.",
};
const LEFT_BLANK =
  /^\W?(?:this page (?:is |has been |was )?)?(?:intentionally (?:left )?blank|left blank intentionally|left intentionally blank)\W{0,2}$/i;
/** The file name, page and date that a layout program prints outside the trimmed page. */
const SLUG = /\.(?:indd|qxd|qxp)\s+\d+\s+\d+[/.-]\d+[/.-]\d+\s+\d+:\d\d/;

/**
 * For text from a PDF: finds page furniture (running headers and footers, page and line numbers),
 * and rejoins the sentences that it interrupts.
 */
export function findPageFurniture(text: string, format: ProseFormat): StageResult | undefined {
  const isPaged = text.includes('\f');
  const printed = splitPages(text);
  const lineNumbers = isPaged || format === 'text' ? findLineNumbers(text, printed, isPaged) : [];
  const unnumbered = withoutLineNumbers(text, printed, lineNumbers);
  const { pages, isMarked } = findPages(text, unnumbered, format);
  const furniture = pages.length > 1 ? findFurniture(pages) : new Map<PrintedLine, string>();
  if (!isMarked && furniture.size + lineNumbers.length === 0) return undefined;

  const describe = ({ start, end }: Span, reason: string): PatternNoise => ({
    start,
    end,
    kind: reason === REASONS.printer ? 'boilerplate' : 'repeated',
    reason,
  });
  const noise = [
    ...lineNumbers.map((span) => describe(span, REASONS.lineNumber)),
    ...Array.from(furniture, ([line, reason]) => describe(line, reason)),
  ].sort((a, b) => a.start - b.start);
  const body = pages.flat().filter((line) => !furniture.has(line));
  return { noise, edits: closeGaps(text, body) };
}

/**
 * `isMarked` is true if form feeds or a converter's markers separate the pages, and false if they
 * were guessed.
 */
function findPages(
  text: string,
  printed: PrintedPage[],
  format: ProseFormat,
): { pages: PrintedPage[]; isMarked: boolean } {
  const read = format === 'markdown' ? printed.map((page) => page.map(withoutMarks)) : printed;
  const split = (pages: PrintedPage[]): ReturnType<typeof findPages> => {
    const marked = pages.flatMap(cutAtPageMarks);
    const isMarked = marked.length > 1;
    return { pages: isMarked ? marked : guessPages(marked[0]), isMarked };
  };
  const found = split(read);
  // Finding code and tables needs a Markdown parse, so do that only for a text that has pages.
  return format === 'markdown' && found.pages.length > 1 ? split(withVerbatim(text, read)) : found;
}

function withoutLineNumbers(
  text: string,
  pages: PrintedPage[],
  numbers: readonly Span[],
): PrintedPage[] {
  let next = 0;
  return pages.map((page) => {
    const first = next;
    while (next < numbers.length && numbers[next].start < (page.at(-1)?.end ?? 0)) next++;
    return first === next ? page : linesWithout(text, page, numbers.slice(first, next));
  });
}

function findFurniture(pages: readonly PrintedPage[]): Map<PrintedLine, string> {
  const interruptions = findInterruptions(pages);
  const numberLines = findNumberLines(pages, interruptions);
  const furniture = new Map(numberLines.map(({ line }) => [line, REASONS.pageNumber]));
  for (const side of SIDES) {
    for (const line of findHeaders(pages, side, numberLines, interruptions))
      furniture.set(line, REASONS[side]);
  }
  for (const page of pages) {
    const rest = page.filter((line) => !furniture.has(line));
    if (rest.length === 1 && LEFT_BLANK.test(rest[0].text)) furniture.set(rest[0], REASONS.printer);
    for (const line of SIDES.flatMap((side) => edgeOf(rest, side, 1))) {
      if (line.text.length <= LONGEST_LINE && SLUG.test(line.text))
        furniture.set(line, REASONS.printer);
    }
  }
  const copyright = findCopyrightLine(pages[0], numberLines);
  if (copyright && !furniture.has(copyright)) furniture.set(copyright, REASONS.printer);
  // A converter may format a running header as a heading. Keep headings, unless one of the same
  // shape interrupts a sentence.
  const cutting = new Set(Array.from(interruptions, ({ text }) => shapeOf(text)));
  for (const line of furniture.keys()) {
    if (line.role === 'verbatim' || (line.role === 'heading' && !cutting.has(shapeOf(line.text))))
      furniture.delete(line);
  }
  return furniture;
}

/** A paper's first page has a copyright line where the others have their number. */
function findCopyrightLine(
  page: PrintedPage,
  numberLines: readonly NumberLine[],
): PrintedLine | undefined {
  const line = page.at(-1);
  if (
    !line?.hasBlankLine.top ||
    line.text.length > LONGEST_LINE ||
    !/(?:^|\s\s)(?:Copyright )?© ?\d{4}/.test(line.text)
  )
    return undefined;
  const takesItsPlace =
    numberLines.some((numberLine) => numberLine.page === 1) &&
    !numberLines.some((numberLine) => numberLine.page === 0);
  return takesItsPlace && isRunningText([page]) ? line : undefined;
}

/**
 * Reduces the gaps between body lines to line breaks, and to a single one inside a sentence. The
 * result is the same with or without furniture, so a second cleaning scores the same text.
 */
function closeGaps(text: string, body: PrintedPage): TextEdit[] {
  const edits: TextEdit[] = [];
  for (let i = 0; i <= body.length; i++) {
    const [above, below] = [body[i - 1] as PrintedLine | undefined, body.at(i)];
    const [start, end] = [above?.end ?? 0, below?.start ?? text.length];
    const gap = text.slice(start, end);
    const isParted = /(?:\n|\r(?!\n))[^\S\r\n]*[\r\n]/.test(gap);
    const turnsPage = gap.includes('\f');
    const runsOn =
      above &&
      below &&
      (isParted || turnsPage) &&
      (breaksSentence(above, below) || (turnsPage && isUnfinished(above.text)));
    if (!runsOn && !turnsPage && gap.trim() === '') continue;
    const breaks = !above ? '' : runsOn || !below || !(isParted || turnsPage) ? '\n' : '\n\n';
    edits.push({ start, end, newText: breaks + ' '.repeat(below?.indent ?? 0) });
  }
  return edits;
}
