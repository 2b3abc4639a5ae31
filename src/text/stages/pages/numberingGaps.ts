import { opposite, type PrintedPage } from './layout';
import { isFootnote, isRow, isTitleLike, mayBeFurniture } from './lineKinds';
import type { NumberLine } from './pageNumbers';

/** Finds the page numbers that were missed, with looser rules now that the numbering is known. */
export function fillGaps(
  pages: readonly PrintedPage[],
  sure: readonly NumberLine[],
  all: readonly NumberLine[],
  numbered: ReadonlySet<number>,
): NumberLine[] {
  const styleOf = ({ side, form, end, value }: NumberLine): string =>
    `${side} ${form} ${end === 'left' ? value % 2 : end}`;
  const styles = new Set(sure.map(styleOf));
  const [first, last] = [sure[0], sure[sure.length - 1]];
  const likely = all.filter((numberLine) => {
    const { page, side, form, end, depth, line } = numberLine;
    if (numbered.has(page) || page === 0 || sure.length < 2) return false;
    if (form === 'alone')
      return (
        styles.has(styleOf(numberLine)) &&
        line.hasBlankLine.top &&
        line.hasBlankLine.bottom &&
        (side === 'top' || page > first.page)
      );
    if (
      end === 'neither' ||
      depth > 0 ||
      !mayBeFurniture(line) ||
      isRow(line) ||
      isFootnote(line, side)
    )
      return false;
    if (form === 'apart' && end === 'right' && line.hasBlankLine[opposite(side)]) return true;
    return numberLine.value > 1 && isTitleLike(line) && styles.has(styleOf(numberLine));
  });
  const found = new Map(likely.reverse().map((numberLine) => [numberLine.page, numberLine]));
  if (sure.some(({ form }) => form === 'alone')) {
    // Text in columns is read a column at a time, which can leave the number anywhere.
    for (let page = first.page + 1; page < last.page; page++) {
      if (numbered.has(page) || found.has(page)) continue;
      const [value, lines] = [first.value + page - first.page, pages[page]];
      const [depth, rival] = lines.flatMap(({ text }, i) => (text === String(value) ? [i] : []));
      if (depth === undefined || rival !== undefined || !standsAlone(lines, depth)) continue;
      found.set(page, {
        ...first,
        form: 'alone',
        value,
        page,
        side: 'top',
        depth: Infinity,
        line: lines[depth],
      });
    }
  }
  return [...found.values()];
}

function standsAlone(lines: PrintedPage, i: number): boolean {
  const isAmongWords = [lines[i - 1], lines[i + 1]].every(
    (line) => !line || /\p{L} \p{L}/u.test(line.text),
  );
  return isAmongWords && lines[i].hasBlankLine.top && lines[i].hasBlankLine.bottom;
}
