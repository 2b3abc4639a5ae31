import { lineageOf, type MarkupElement } from '../../../text/markup';
import { isBlock } from './context';
import {
  attribute,
  childrenOf,
  classOf,
  type Element,
  find,
  isBlank,
  isUnread,
  textOf,
} from './elements';
import { Look } from './looks';
import { Trait } from './tags';

const LANGUAGE =
  /(?:^|\s)(?:lang(?:uage)?-|highlight-(?!wrap|code|container)(?:source-)?|brush: ?)([\w+#.-]{1,30})/;
/** What GitHub, highlight.js, Crayon and other highlighters call a cell of code. */
const CODE_CELL = /(?:^|\s)(?:blob-code|hljs-ln-code|crayon-code|rouge-code|line-content)(?:\s|$)/;
const EDITOR = /(?:^|\s)(?:cm-content|CodeMirror-code|view-lines|w3-code)(?:\s|$)/;
const HIGHLIGHTED = /(?:^|\s)(?:hljs|block|lang(?:uage)?-\S+)(?:\s|$)/;
const GUTTER = /gutter|line-?n(?:o|um)|(?:^|\s)(?:lnt?|blob-num|hljs-ln-n\w*|crayon-nums)(?:\s|$)/i;
const LINE = /(?:^|[\s_-])line(?:\s|$)|[a-z]Line(?:\s|$)/;
const TOOLBAR = /toolbar|code[\w-]{0,10}(?:header|title)|copy-?(?:button|btn|code)/i;
const NUMBERS = /^[\d\s.:|]*$/;
const LONGEST_PROBE = 200;

/** A `pre`, an element that is styled as one, or a highlighter's table of numbered lines. */
export function isCodeBlock(element: Element): boolean {
  const { tag, traits, looks } = element;
  if (traits & Trait.Preformatted) return true;
  if (tag === 'table') return isListing(element);
  if (tag === 'div') {
    if (looks & Look.KeepsSpaces && looks & Look.Monospace) return true;
    return EDITOR.test(classOf(element));
  }
  if (tag !== 'code') return false;
  if (find(element, (each) => (each.traits & Trait.Preformatted) !== 0)) return false;
  if (looks & Look.KeepsSpaces && looks & Look.Block) return true;
  if (!textOf(element, LONGEST_PROBE).trim().includes('\n')) return false;
  return (looks & Look.KeepsSpaces) !== 0 || HIGHLIGHTED.test(classOf(element)) || isAlone(element);
}

function isListing(table: Element): boolean {
  const section = table.first;
  const row = section?.tag === 'tbody' ? section.first : undefined;
  const cells = row?.tag === 'tr' ? childrenOf(row) : [];
  if (cells.some((cell) => CODE_CELL.test(classOf(cell)))) return true;
  if (cells.length !== 2 || !NUMBERS.test(textOf(cells[0], LONGEST_PROBE))) return false;
  const isPreformatted = ({ traits }: Element): boolean => (traits & Trait.Preformatted) !== 0;
  if (GUTTER.test(classOf(cells[0])))
    return classOf(cells[1]) === 'code' || !!find(cells[1], isPreformatted);
  return !row!.next && cells.every((cell) => find(cell, isPreformatted));
}

function isAlone(element: Element): boolean {
  for (let node = element.parent!.first; node; node = node.next)
    if (node !== element && !isBlank(node)) return false;
  return isBlock(element.parent!);
}

/** The lines of a code block, without blank ones at its ends. */
export function linesOfCode(block: Element): string[] {
  const editor = find(block, (each) => each.tag === 'div' && EDITOR.test(classOf(each)));
  const code = readCode(editor ?? block)
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .trimEnd();
  return code === '' ? [] : code.slice(code.lastIndexOf('\n', code.search(/\S/)) + 1).split('\n');
}

function readCode(block: Element): string {
  const parts: string[] = [];
  let isLineStart = true;
  /** A line element has just ended, so a line break is needed unless the source has one next. */
  let isBreakDue = false;
  let lineNumber: number | undefined;
  const write = (text: string): void => {
    if (isBreakDue && !/^\r?\n/.test(text)) parts.push('\n');
    parts.push(text);
    isBreakDue = false;
    isLineStart = text.endsWith('\n');
  };
  const isGutter = (element: Element): boolean => {
    const { tag, looks, next } = element;
    if ((!isLineStart && !isBreakDue) || (tag === 'code' && !next)) return false;
    const isNamed = looks & (Look.Unselectable | Look.Hidden) || GUTTER.test(classOf(element));
    const isFirstOfRow =
      element.parent!.first === element && next?.tag !== undefined && isBlock(next);
    if (!isNamed && !isFirstOfRow) return false;
    const text = textOf(element, LONGEST_PROBE);
    if (!NUMBERS.test(text) || !/\d/.test(text)) return false;
    const [expected, number] = [lineNumber ?? 1, parseInt(text)];
    lineNumber = number + 1;
    return Boolean(isNamed) || number === expected || tag === 'td';
  };
  const visit = (parent: Element): void => {
    for (let node = parent.first; node; node = node.next) {
      if (node.tag === undefined) write(node.text);
      else if (node.tag === 'br') write('\n');
      else if (!isChrome(node) && !isGutter(node)) {
        const isRow = isLine(node);
        if (isRow && (isBreakDue || !isLineStart)) write('\n');
        const before = parts.length;
        visit(node);
        const isEmptyLine = parts.length === before && LINE.test(classOf(node));
        if (isRow && (!isLineStart || isEmptyLine)) isBreakDue = true;
      }
    }
  };
  visit(block);
  return parts.join('');
}

/** A copy button, a tooltip or a title bar. */
function isChrome(element: Element): boolean {
  if (isUnread(element) || element.looks & (Look.Button | Look.Unseen)) return true;
  return (
    element.tag === 'div' &&
    TOOLBAR.test(classOf(element)) &&
    !find(element, ({ tag }) => tag === 'code' || tag === 'pre')
  );
}

function isLine(element: Element): boolean {
  if (element.traits & Trait.Cell) return false;
  if (isBlock(element) || attribute(element, 'data-line') !== undefined) return true;
  // The classes `comment line` mark a line comment, not a line.
  const names = classOf(element);
  return LINE.test(names) && !names.includes('comment');
}

/** Highlighters name a block's language on the `code` inside, the `pre`, or a wrapper. */
export function languageOf(block: Element, element: MarkupElement): string {
  const code = find(block, (each) => each.tag === 'code' && each.attributes.length > 0) ?? block;
  const classes = [
    classOf(code),
    ...lineageOf(element)
      .slice(0, 4)
      .map(({ names }) => names),
  ];
  const given =
    attribute(code, 'data-language') ??
    attribute(block, 'data-language') ??
    attribute(code, 'data-lang');
  return LANGUAGE.exec(classes.join(' '))?.[1] ?? /^[\w+#.-]{1,30}$/.exec(given ?? '')?.[0] ?? '';
}
