import { collapseWhitespace } from '../../../text/span';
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
  textOf,
} from './elements';

const WIDEST = 100;
/** Spans may leave this many places for each cell. */
const SPARSEST = 4;
/** The most that a table of data has, with header cells and without. */
const HEADED = { cellLength: 1500, linkShare: 0.9 };
const BARE = { cellLength: 300, linkShare: 0.5 };
/** A cell is one line, and longer code needs its breaks. */
const MOST_CODE_LINES = 3;
const CELLS = tags('td th');
const PAGE_PARTS = tags('article aside footer form header main nav table');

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
  const isStructure = (element: Element): boolean => {
    const { tagName } = element;
    if (PREFORMATTED.has(tagName)) {
      return !isHeaded || textOf(element).trim().split('\n').length > MOST_CODE_LINES;
    }
    if (PAGE_PARTS.has(tagName)) return true;
    if (isHeaded) return tagName === 'h1';
    return HEADING.test(tagName) || LISTS.has(tagName) || tagName === 'blockquote';
  };
  if (cells.some((cell) => find(cell, isStructure))) return undefined;

  const limits = isHeaded ? HEADED : BARE;
  const sizes = rows.map((row) => row.map(measure));
  if (sizes.flat().some(({ all }) => all > limits.cellLength)) return undefined;
  const data = sizes.flatMap((row, y) => row.filter((_, x) => rows[y][x].tagName === 'td'));
  const { all, linked } = data.reduce(add, NOTHING);
  const fullRows = sizes.filter((row) => row.filter((size) => size.all > 0).length > 1);
  // Values may all be links where something names them: a header over columns, or a row's label.
  const isLabel = ([first]: Size[]): boolean => first.linked === 0 && first.all > 2;
  const areValuesNamed =
    fullRows.length > 1 &&
    (fullRows.every(isLabel) || (isHeaded && fullRows.length > 2)) &&
    2 * data.filter(isMenu).length < fullRows.length;
  if (linked > limits.linkShare * all && !areValuesNamed) return undefined;
  const isGrid = isHeaded
    ? rows.length > 1 && (fullRows.length > 0 || linked === 0)
    : fullRows.length > 1 && (areValuesNamed || !data.some(isMenu));
  return isGrid ? layOut(rows, cells.length) : undefined;
}

function isMenu({ all, linked, links }: Size): boolean {
  return links >= 3 && linked > BARE.linkShare * all;
}

function childrenOf(element: Element): Element[] {
  return element.childNodes.filter(isElement);
}

interface Size {
  all: number;
  linked: number;
  links: number;
}

const NOTHING: Size = { all: 0, linked: 0, links: 0 };

function add(a: Size, b: Size): Size {
  return { all: a.all + b.all, linked: a.linked + b.linked, links: a.links + b.links };
}

function measure(node: Node): Size {
  if ('value' in node) return { ...NOTHING, all: collapseWhitespace(node.value).length };
  if (!isElement(node) || isUnread(node)) return NOTHING;
  const size = node.childNodes.map(measure).reduce(add, NOTHING);
  return node.tagName === 'a' && attribute(node, 'href') !== undefined
    ? { all: size.all, linked: size.all, links: 1 }
    : size;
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
