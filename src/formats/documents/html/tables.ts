import { collapseWhitespace } from '../../../text/span';
import { attribute, childrenOf, type Element, find, isUnread, textOf } from './elements';
import { Look } from './looks';
import { Trait } from './tags';

const WIDEST = 100;
/** A table with more grid positions per cell than this, because of spans, is for layout. */
const SPARSEST = 4;
/** Limits for a data table, with header cells and without. Beyond them it is a layout table. */
const HEADED = { cellLength: 1500, linkShare: 0.9 };
const BARE = { cellLength: 300, linkShare: 0.5 };
/** A Markdown cell is one line, so a table with longer code than this is unwrapped. */
const MOST_CODE_LINES = 3;
const PAGE_PART = /^(?:article|aside|footer|form|header|main|nav|table|h1)$/;

/** One row's cells by column. A place that a spanning cell covers is empty. */
type Places = (Element | undefined)[];

/**
 * The number of columns of a data table, or undefined for a layout table. Those are unwrapped, as
 * tables are never scored and their menus could not be removed.
 */
export function dataTableWidth(table: Element): number | undefined {
  if (/^(?:presentation|none)$/.test(attribute(table, 'role') ?? '')) return undefined;
  if (isInNavigation(table) || isInConsentDialog(table)) return undefined;
  let isHeaded = false;
  for (const cells of rowsOf(table)) if ((isHeaded = cells.some(({ tag }) => tag === 'th'))) break;
  const limits = isHeaded ? HEADED : BARE;
  const isStructure = (element: Element): boolean => {
    const { tag, traits } = element;
    if (!(traits & Trait.Block) || traits & Trait.Cell) return false;
    if (traits & Trait.Preformatted)
      return !isHeaded || textOf(element).trim().split('\n').length > MOST_CODE_LINES;
    if (PAGE_PART.test(tag)) return true;
    return !isHeaded && ((traits & (Trait.Heading | Trait.List)) !== 0 || tag === 'blockquote');
  };

  const count = { rows: 0, cells: 0, fullRows: 0, labelledRows: 0, menus: 0, all: 0, linked: 0 };
  for (const cells of rowsOf(table)) {
    let [filled, isLabelled] = [0, false];
    for (const cell of cells) {
      if (find(cell, isStructure)) return undefined;
      const { all, linked, links } = measure(cell, { all: 0, linked: 0, links: 0 }, false);
      if (all > limits.cellLength) return undefined;
      if (all > 0) filled++;
      if (cell === cells[0]) isLabelled = linked === 0 && all > 2;
      if (cell.tag === 'th') continue;
      count.all += all;
      count.linked += linked;
      if (links >= 3 && linked > BARE.linkShare * all) count.menus++;
    }
    count.rows++;
    count.cells += cells.length;
    if (filled > 1) count.fullRows++;
    if (filled > 1 && isLabelled) count.labelledRows++;
  }
  const { rows, cells, fullRows, labelledRows, menus, all, linked } = count;
  // A data table may be mostly links, if column headers or row labels say what they are.
  const areValuesNamed =
    fullRows > 1 &&
    (labelledRows === fullRows || (isHeaded && fullRows > 2)) &&
    2 * menus < fullRows;
  if (linked > limits.linkShare * all && !areValuesNamed) return undefined;
  const isGrid = isHeaded
    ? rows > 1 && (fullRows > 0 || linked === 0)
    : fullRows > 1 && (areValuesNamed || menus === 0);
  if (!isGrid) return undefined;

  let width = 0;
  for (const places of layOut(table)) {
    width = Math.max(width, places.length);
    if (width * rows > SPARSEST * cells) return undefined;
  }
  return width;
}

/**
 * As a wiki's boxes of related pages are, which nest tables. A `nav` that is many other elements
 * away may just have been left unclosed.
 */
function isInNavigation(table: Element): boolean {
  let element: Element | undefined = table;
  for (let i = 0, others = 0; element && i < 32 && others < 5; i++, element = element.parent) {
    if (element.tag === 'nav' || attribute(element, 'role') === 'navigation') return true;
    if (!/^t(?:able|body|r|d)$/.test(element.tag)) others++;
  }
  return false;
}

/** Such a dialog lists its cookies in tables. A cookie policy does too, but it is not a pop-up. */
function isInConsentDialog(table: Element): boolean {
  let [isPopUp, isAboutCookies] = [false, false];
  let element: Element | undefined = table;
  for (let i = 0; element && element.tag !== 'body' && i < 32; i++, element = element.parent) {
    const names = ['class', 'id', 'role'].map((name) => attribute(element!, name)).join(' ');
    isPopUp ||= element.tag === 'dialog' || /modal|dialog/i.test(names);
    isAboutCookies ||= /cookie|consent/i.test(names);
  }
  return isPopUp && isAboutCookies;
}

/** Row by row, so that a large table takes no memory beyond its tree. */
export function* layOut(table: Element): Generator<Places> {
  const spanOf = (cell: Element, name: string): number =>
    cell.attributes.length === 0 ? 1 : Math.max(1, parseInt(attribute(cell, name) ?? '') || 1);
  /** For each column, the first row that no cell above reaches. */
  const freeFrom: number[] = [];
  let y = 0;
  for (const cells of rowsOf(table)) {
    const places: Places = [];
    let x = 0;
    for (const cell of cells) {
      while (freeFrom[x] > y) x++;
      places[x] = cell;
      const end = x + Math.min(WIDEST, spanOf(cell, 'colspan'));
      freeFrom.length = Math.max(freeFrom.length, end);
      freeFrom.fill(y + spanOf(cell, 'rowspan'), x, end);
      x = end;
    }
    y++;
    yield places;
  }
}

function* rowsOf(table: Element): Generator<Element[]> {
  for (const section of childrenOf(table)) {
    for (let row = section.first; row; row = row.next) {
      const cells = row.tag === 'tr' ? childrenOf(row) : [];
      if (cells.length > 0) yield cells;
    }
  }
}

interface Size {
  all: number;
  linked: number;
  links: number;
}

function measure(element: Element, size: Size, isInLink: boolean): Size {
  for (let node = element.first; node; node = node.next) {
    if (node.tag === undefined) {
      const { length } = collapseWhitespace(node.text);
      size.all += length;
      if (isInLink) size.linked += length;
    } else if (node.looks & Look.MaybeFormula && node.tag !== 'img' && node.tag !== 'svg')
      size.all++;
    else if (!isUnread(node)) {
      const isLink = node.tag === 'a' && attribute(node, 'href') !== undefined;
      if (isLink) size.links++;
      measure(node, size, isInLink || isLink);
    }
  }
  return size;
}
