import {
  attribute,
  type Element,
  find,
  HEADING,
  isElement,
  isUnread,
  LISTS,
  type Node,
  PREFORMATTED,
  tags,
} from './elements';

const WIDEST = 100;
/** Spans may leave this many places for each cell. */
const SPARSEST = 4;
/** In characters, for a table with header cells and for one without. */
const LONGEST_CELL = { headed: 1500, bare: 300 };
const MOST_LINKED = 0.5;
const CELLS = tags('td th');
const PAGE_PARTS = tags('article aside blockquote footer form header main nav table');

/** Rows of equal length. A place that a spanning cell covers is empty. */
export type Grid = (Element | undefined)[][];

/**
 * The cells of a table that holds data. One that lays a page out gives nothing, and is unwrapped:
 * a table is never scored, so it would hide its text and its menus.
 */
export function dataGridOf(table: Element): Grid | undefined {
  if (/^(?:presentation|none|navigation)$/.test(attribute(table, 'role') ?? '')) return undefined;
  const rows = childrenOf(table)
    .flatMap((section) => childrenOf(section).filter(({ tagName }) => tagName === 'tr'))
    .map((row) => childrenOf(row).filter(({ tagName }) => CELLS.has(tagName)))
    .filter((row) => row.length > 0);
  const cells = rows.flat();
  const isHeaded = cells.some(({ tagName }) => tagName === 'th');
  const isStructure = ({ tagName }: Element): boolean =>
    PAGE_PARTS.has(tagName) ||
    PREFORMATTED.has(tagName) ||
    (!isHeaded && (HEADING.test(tagName) || LISTS.has(tagName)));
  if (cells.some((cell) => find(cell, isStructure))) return undefined;

  const sizes = rows.map((row) => row.map((cell) => measure(cell)).filter(({ all }) => all > 0));
  const filled = sizes.flat();
  if (filled.some(({ all }) => all > LONGEST_CELL[isHeaded ? 'headed' : 'bare'])) return undefined;
  if (isHeaded) return filled.length > 0 ? layOut(rows, cells.length) : undefined;
  const { all, linked } = filled.reduce(add, NOTHING);
  const isGrid = sizes.filter((row) => row.length > 1).length > 1;
  return isGrid && linked <= MOST_LINKED * all ? layOut(rows, cells.length) : undefined;
}

function childrenOf(element: Element): Element[] {
  return element.childNodes.filter(isElement);
}

interface Size {
  all: number;
  linked: number;
}

const NOTHING: Size = { all: 0, linked: 0 };

function add(a: Size, b: Size): Size {
  return { all: a.all + b.all, linked: a.linked + b.linked };
}

function measure(node: Node): Size {
  if ('value' in node) return { all: node.value.replace(/\s+/g, ' ').trim().length, linked: 0 };
  if (!isElement(node) || isUnread(node)) return NOTHING;
  const size = node.childNodes.map(measure).reduce(add, NOTHING);
  return node.tagName === 'a' ? { all: size.all, linked: size.all } : size;
}

function layOut(rows: readonly Element[][], cellCount: number): Grid | undefined {
  const spanOf = (cell: Element, name: string): number =>
    Math.max(1, parseInt(attribute(cell, name) ?? '') || 1);
  /** For each column, the first row that no cell above reaches. */
  const freeFrom: number[] = [];
  const grid: Grid = [];
  let width = 0;
  for (const [y, row] of rows.entries()) {
    const places: Grid[number] = [];
    let x = 0;
    for (const cell of row) {
      while (freeFrom[x] > y) x++;
      places[x] = cell;
      const end = x + Math.min(WIDEST, spanOf(cell, 'colspan'));
      while (x < end) freeFrom[x++] = y + spanOf(cell, 'rowspan');
    }
    width = Math.max(width, places.length);
    if (width * rows.length > SPARSEST * cellCount) return undefined;
    grid.push(places);
  }
  return grid.map((places) => Array.from({ length: width }, (_, x) => places[x]));
}
