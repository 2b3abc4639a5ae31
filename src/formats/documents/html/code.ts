import { styleOf } from './context';
import { attribute, type Element, isElement, isGutter, PREFORMATTED, textOf } from './elements';
import { fenceFor, type Stretch } from './inline';
import type { MarkupElement } from '../../../text/markup';

const LANGUAGE = /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-)?|brush: ?)([\w+#.-]{1,30})/;

/** What GitHub, highlight.js, Crayon and other highlighters call a cell of code. */
const CODE_CELL = /(?:^|\s)(?:blob-code|hljs-ln-code|crayon-code|rouge-code|line-content)(?:\s|$)/;
const MONOSPACE = /mono|courier|consolas|menlo/;

/** A `pre`, an element that is styled as one, or a highlighter's table of numbered lines. */
export function isCodeBlock(element: Element): boolean {
  const { tagName } = element;
  if (PREFORMATTED.has(tagName)) return true;
  if (tagName === 'table') {
    const childrenOf = (parent?: Element): Element[] => parent?.childNodes.filter(isElement) ?? [];
    const [firstRow] = childrenOf(childrenOf(element).find((each) => each.tagName === 'tbody'));
    const cells = childrenOf(firstRow);
    const names = cells.map((cell) => attribute(cell, 'class') ?? '');
    return (
      names.some((name) => CODE_CELL.test(name)) || (names[1] === 'code' && isGutter(cells[0]))
    );
  }
  const style = tagName === 'div' || tagName === 'code' ? styleOf(element) : undefined;
  if (!/^pre(?:$|\s|-wrap)/.test(style?.get('white-space') ?? '')) return false;
  return tagName === 'div'
    ? MONOSPACE.test(style!.get('font-family') ?? '')
    : /^block/.test(style!.get('display') ?? '');
}

/** The lines of a fenced block, or none if it would be empty. */
export function codeBlock(pre: Element, element: MarkupElement): Stretch[][] {
  const code = textOf(pre).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trimEnd();
  if (code === '') return [];
  const lines = code.slice(code.lastIndexOf('\n', code.search(/\S/)) + 1).split('\n');
  const fence = fenceFor(code, 3);
  return [
    [{ text: fence + languageOf(pre, element) }],
    ...lines.map((text) => (text ? [{ text, element }] : [])),
    [{ text: fence }],
  ];
}

/** Highlighters name it on the `code` inside, on the `pre`, or on a wrapper. */
function languageOf(pre: Element, { names, parent }: MarkupElement): string {
  const code = pre.childNodes.filter(isElement).find(({ tagName }) => tagName === 'code');
  const classes = [code && attribute(code, 'class'), names, parent?.names, parent?.parent?.names];
  return LANGUAGE.exec(classes.join(' '))?.[1] ?? '';
}
