import { attribute, type Element, isElement, textOf } from './elements';
import { fenceFor, type Stretch } from './inline';
import type { MarkupElement } from './markup';

const LANGUAGE = /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-)?|brush: ?)([\w+#.-]{1,30})/;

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
