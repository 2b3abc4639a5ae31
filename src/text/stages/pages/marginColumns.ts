import type { Span } from '../../span';
import type { PrintedLine, PrintedPage } from './layout';
import { groupBy, shareOf } from './series';

/** A number at the start or end of a line, or alone on it. */
interface MarginNumber extends Span {
  value: number;
  /** The index of its line. */
  row: number;
  place: 'alone' | 'left' | 'right';
  /** Only one space separates it from the line's words. */
  isTight: boolean;
}

/** Numbers that count up a page's margin. */
export interface NumberColumn {
  marks: MarginNumber[];
  step: number;
}

/**
 * The most lines between two numbers of a chain. Extractors may put a paragraph or table between
 * them.
 */
const FARTHEST = 80;

export function listMarginNumbers(page: PrintedPage): MarginNumber[] {
  const marks: MarginNumber[] = [];
  page.forEach(({ text, start, end }: PrintedLine, row) => {
    if (text[0] > '9' && text[text.length - 1] > '9') return;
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
  });
  return marks;
}

/** Lists the runs of three or more numbers that rise by `step` down one margin, the longest first. */
export function findChains(marks: readonly MarginNumber[], step: number): MarginNumber[][] {
  interface ChainLink {
    mark: MarginNumber;
    length: number;
    previous?: ChainLink;
  }
  const latest = new Map<number, ChainLink>();
  const keyOf = ({ place }: MarginNumber, value: number): number =>
    place === 'right' ? -value - 10 : value;
  const links = marks
    .filter(({ value }) => value > 0 && value % step === 0)
    .map((mark) => {
      const near = latest.get(keyOf(mark, mark.value - step));
      const previous = near && mark.row - near.mark.row <= FARTHEST ? near : undefined;
      const link: ChainLink = { mark, length: (previous?.length ?? 0) + 1, previous };
      const rival = latest.get(keyOf(mark, mark.value));
      const isWorse =
        rival &&
        mark.row - rival.mark.row <= FARTHEST / 2 &&
        (rival.length > link.length || (mark.isTight && !rival.mark.isTight));
      if (!isWorse) latest.set(keyOf(mark, mark.value), link);
      return link;
    });
  const used = new Set<ChainLink>();
  const chains = links
    .sort((a, b) => b.length - a.length)
    .map((last) => {
      const chain: MarginNumber[] = [];
      for (let link: ChainLink | undefined = last; link && !used.has(link); link = link.previous) {
        used.add(link);
        chain.push(link.mark);
      }
      // If most numbers are well clear of the text, one that is a single space from a word is part
      // of the text.
      const mayTouch = shareOf(chain, ({ isTight }) => isTight) >= 0.25;
      return chain.reverse().filter(({ isTight }) => mayTouch || !isTight);
    });
  return chains.filter((chain) => chain.length >= 3).sort((a, b) => b.length - a.length);
}

/**
 * The longest chain, extended with numbers from elsewhere on the page, as columns may be extracted
 * out of order.
 */
export function findColumn(marks: readonly MarginNumber[], step: number): NumberColumn {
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
  const walk = (from: number, by: number): MarginNumber[] => {
    const found: MarginNumber[] = [];
    for (let value = from; ; value += by) {
      const mark = chained.get(value) ?? (isBlock ? strays.get(value) : undefined);
      if (mark) found.push(mark);
      else if (!chained.has(value + by)) return found;
    }
  };
  const [{ value }] = chains[0];
  return { marks: [...walk(value - step, -step).reverse(), ...walk(value, step)], step };
}
