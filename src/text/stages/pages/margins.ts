import { outside, type Span, trimmed } from '../../span';
import { breaksSentence, groupBy, isCode, type Page, type PageLine, shareOf } from './layout';

/** A number that opens a line, closes it, or is all of it. */
interface Mark extends Span {
  value: number;
  /** The index of its line. */
  row: number;
  place: 'alone' | 'left' | 'right';
  /** Only one space parts it from the line's words. */
  isTight: boolean;
}

/** Numbers that count up a page's margin. */
interface Column {
  marks: Mark[];
  step: number;
}

const STEPS = [1, 5];

/** Finds the line numbers in the margins. Tables, lists and listings count too, but not through sentences. */
export function findLineNumbers(text: string, pages: readonly Page[], isPaged: boolean): Span[] {
  const marks = pages.map(listMarks);
  if (!isPaged) {
    const chains = STEPS.flatMap((step) =>
      findChains(marks[0], step).map((chain) => ({ marks: chain, step })),
    );
    return inOrder(chains.filter((column) => cutsSentences(text, pages[0], column, 0.4)));
  }
  for (const step of STEPS) {
    const columns = marks.map((each) => findColumn(each, step));
    const isPlain = columns.map(
      (column, i) => fillsPage(pages[i], column) && cutsSentences(text, pages[i], column, 0.25),
    );
    const isLikely = columns.map((column, i) => isPlain[i] || mayBeMargin(text, pages[i], column));
    const linked = columns.filter(
      (column, i) =>
        isLikely[i] &&
        (isPlain[i] ||
          (isLikely[i - 1] && follows(columns[i - 1], column)) ||
          (isLikely[i + 1] && follows(column, columns[i + 1]))),
    );
    const filled = pages.filter((page) => page.length > 0).length;
    const isManuscript =
      linked.length >= Math.min(filled / 2, 8) ||
      isPlain.includes(true) ||
      (linked.length > 1 &&
        columns.filter((column, i) => i > 0 && follows(columns[i - 1], column)).length >=
          0.7 * filled);
    if (!isManuscript) continue;
    // The count runs on through pages of references, formulas and short answers.
    const found = new Set(linked);
    for (let i = 1; i < columns.length; i++) {
      if (found.has(columns[i - 1]) && follows(columns[i - 1], columns[i])) found.add(columns[i]);
    }
    for (let i = columns.length - 2; i >= 0; i--) {
      if (found.has(columns[i + 1]) && follows(columns[i], columns[i + 1])) found.add(columns[i]);
    }
    return inOrder([...found]);
  }
  return [];
}

/** What is left of lines without some spans. A line that loses its start loses its indent. */
export function without(text: string, lines: Page, spans: readonly Span[]): Page {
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

function inOrder(columns: readonly Column[]): Span[] {
  const marks = new Set(columns.flatMap((column) => column.marks));
  return [...marks].map(({ start, end }) => ({ start, end })).sort((a, b) => a.start - b.start);
}

function listMarks(page: Page): Mark[] {
  return page.flatMap(({ text, start, end }: PageLine, row) => {
    const marks: Mark[] = [];
    const left = /^(\d{1,5})(?:$|\s(\s?))/.exec(text);
    if (left) {
      const place = left[0] === left[1] ? 'alone' : 'left';
      marks.push({
        start,
        end: start + left[1].length,
        value: Number(left[1]),
        row,
        place,
        isTight: left[2] === '',
      });
    }
    const right = /\s\s(\d{1,5})$/.exec(text.slice(-7))?.[1];
    if (right)
      marks.push({
        start: end - right.length,
        end,
        value: Number(right),
        row,
        place: 'right',
        isTight: false,
      });
    return marks;
  });
}

/** Lists the runs of three or more numbers that rise by `step` down one margin, the longest first. */
function findChains(marks: readonly Mark[], step: number): Mark[][] {
  interface Link {
    mark: Mark;
    length: number;
    previous?: Link;
  }
  const latest = new Map<number, Link>();
  const keyOf = ({ place }: Mark, value: number): number =>
    place === 'right' ? -value - 10 : value;
  const links = marks
    .filter(({ value }) => value > 0 && value % step === 0)
    .map((mark) => {
      const near = latest.get(keyOf(mark, mark.value - step));
      const previous = near && mark.row - near.mark.row <= 80 ? near : undefined;
      const link: Link = { mark, length: (previous?.length ?? 0) + 1, previous };
      const rival = latest.get(keyOf(mark, mark.value));
      const isWorse =
        rival &&
        mark.row - rival.mark.row <= 40 &&
        (rival.length > link.length || (mark.isTight && !rival.mark.isTight));
      if (!isWorse) latest.set(keyOf(mark, mark.value), link);
      return link;
    });
  const used = new Set<Link>();
  const chains = links
    .sort((a, b) => b.length - a.length)
    .map((last) => {
      const chain: Mark[] = [];
      for (let link: Link | undefined = last; link && !used.has(link); link = link.previous) {
        used.add(link);
        chain.push(link.mark);
      }
      // Among numbers that stand clear, one that touches a word belongs to the text.
      const mayTouch = shareOf(chain, ({ isTight }) => isTight) >= 0.25;
      return chain.reverse().filter(({ isTight }) => mayTouch || !isTight);
    });
  return chains.filter((chain) => chain.length >= 3).sort((a, b) => b.length - a.length);
}

/** The longest chain, with the numbers that carry it on: columns of text are read out of order. */
function findColumn(marks: readonly Mark[], step: number): Column {
  const chains = findChains(marks, step);
  if (chains.length === 0) return { marks: [], step };
  const chained = new Map(
    chains.toReversed().flatMap((chain) => chain.map((mark) => [mark.value, mark] as const)),
  );
  const lone = groupBy(
    marks.filter(({ place }) => place === 'alone'),
    ({ value }) => String(value),
  );
  const strays = new Map(
    lone.flatMap(([mark, rival]) => (rival ? [] : [[mark.value, mark] as const])),
  );
  const isBlock = shareOf(chains[0], ({ place }) => place === 'alone') > 0.7;
  const walk = (from: number, by: number): Mark[] => {
    const found: Mark[] = [];
    for (let value = from; ; value += by) {
      const mark = chained.get(value) ?? (isBlock ? strays.get(value) : undefined);
      if (mark) found.push(mark);
      else if (!chained.has(value + by)) return found;
    }
  };
  const [{ value }] = chains[0];
  return { marks: [...walk(value - step, -step).reverse(), ...walk(value, step)], step };
}

function rowsOf({ marks }: Column): [first: number, last: number] {
  return [
    marks.reduce((row, mark) => Math.min(row, mark.row), Infinity),
    marks.reduce((row, mark) => Math.max(row, mark.row), -1),
  ];
}

function fillsPage(page: Page, column: Column): boolean {
  const [first, last] = rowsOf(column);
  return last - first + column.step + 4 >= 0.6 * page.length;
}

/** Whether at least `share` of the numbers stand in the middle of a sentence, as regularly as the lines. */
function cutsSentences(text: string, page: Page, column: Column, share: number): boolean {
  const { marks, step } = column;
  if (marks.length < (step === 1 ? 5 : 4)) return false;
  const [first, last] = rowsOf(column);
  const numbers = inOrder([column]);
  const lines = without(text, page.slice(Math.max(0, first - 1), last + 2), numbers);
  const perNumber = lines.length / marks.length / step;
  if (perNumber < 0.35 || perNumber > 1.6 || shareOf(lines, (line) => isCode(line.text)) > 0.15)
    return false;
  const wraps = lines
    .slice(1)
    .flatMap((line, i) =>
      breaksSentence(lines[i], line) ? [{ start: lines[i].end, end: line.start }] : [],
    );
  // Items in lower case, with no full stops, may be a list.
  const hasSentences = lines.some((line) => /\p{Ll}[.?!](?: |$)/u.test(line.text));
  return (
    hasSentences &&
    marks.length - outside(numbers, wraps).length >= Math.max(2, share * marks.length)
  );
}

/** Too little alone, but enough if the pages around are numbered likewise. */
function mayBeMargin(text: string, page: Page, column: Column): boolean {
  const { marks, step } = column;
  if (marks.length * step < 15) return false;
  if (fillsPage(page, column) && cutsSentences(text, page, column, 0.08)) return true;
  // Without a layout, the numbers come in blocks of their own, about one for each line of text.
  const rows = new Set(marks.flatMap(({ row, place }) => (place === 'alone' ? [row] : [])));
  if (shareOf(marks, ({ row }) => rows.has(row) && (rows.has(row - 1) || rows.has(row + 1))) < 0.5)
    return false;
  const lines = without(text, page, inOrder([column])).filter((line) => line.text.length > 12);
  const wraps = lines.filter((line, i) => i > 0 && breaksSentence(lines[i - 1], line)).length;
  return marks.length * step >= 0.6 * lines.length && wraps >= Math.max(2, 0.2 * lines.length);
}

/** Whether a page's count carries on from that of the page before, or starts afresh as that did. */
function follows({ marks: before, step }: Column, { marks }: Column): boolean {
  if (before.length === 0 || marks.length === 0) return false;
  const advance = marks[0].value - before[before.length - 1].value;
  if (advance > 0 && advance <= 3 * step) return true;
  const isAsLong =
    Math.min(marks.length, before.length) >= 0.7 * Math.max(marks.length, before.length);
  return marks[0].value === step && before[0].value === step && isAsLong;
}
