import { escape, once } from 'es-toolkit';
import { attribute, childrenOf, type Element, find, hasClass, textOf } from './elements';

const load = once(
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few pages need it.
  () => (require('mathml-to-latex') as typeof import('mathml-to-latex')).MathMLToLaTeX,
);

const MATH_ITALIC = /[\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}\u210e]/gu;
const TOKEN = /^m(?:i|n|o|s|text)$/;
const LAYOUT =
  /^m(?:row|frac|sqrt|root|su[bp]|subsup|under|over|underover|table|tr|labeledtr|td|fenced|enclose|multiscripts|prescripts|phantom|space)$|^none$/;
const KEPT_ATTRIBUTES = [
  'mathvariant',
  'open',
  'close',
  'separators',
  'linethickness',
  'notation',
  'accent',
];

/** The TeX of a formula in MathML, or as MathJax or KaTeX has drawn it. */
export function texOfDrawing(drawing: Element): string {
  const mathml = hasClass(drawing, 'katex') ? fromKatex(drawing) : toMathml(drawing).join('');
  try {
    return load().convert(`<math>${mathml}</math>`);
  } catch {
    // The library rejects some MathML that browsers accept.
    return textOfTokens(mathml);
  }
}

function textOfTokens(mathml: string): string {
  return mathml
    .replace(/(?:<[^>]*>)+/g, ' ')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

/** Rebuilds MathML. MathJax names its elements in `mjx-` tags or `data-mml-node`, and adds wrappers. */
function toMathml(element: Element): string[] {
  const drawn = attribute(element, 'data-mml-node');
  const name = (drawn ?? element.tag.replace(/^mjx-/, '')).toLowerCase();
  if (/^(?:annotation|defs|surd|mphantom)/.test(name)) return [];
  const attributes = KEPT_ATTRIBUTES.map((key) => {
    const value = attribute(element, key);
    return value === undefined ? '' : ` ${key}="${escape(value)}"`;
  }).join('');
  if (TOKEN.test(name)) return [`<${name}${attributes}>${escape(charactersOf(element))}</${name}>`];
  if (element.tag === 'mjx-munder' && element.parent!.tag === 'mjx-box')
    return childrenOf(element).flatMap(toMathml);

  let parts = childrenOf(element).flatMap(toMathml);
  if (name === 'math' && parts.length === 0) return [`<mi>${escape(textOf(element))}</mi>`];
  if (!LAYOUT.test(name))
    return /^(?:texatom|mstyle|mpadded|semantics)$/.test(name) ? [row(parts)] : parts;
  // MathJax orders children as it draws them, so restore MathML's order.
  const order = (drawn ? SVG_ORDER : element.tag === name ? {} : HTML_ORDER)[name];
  if (order) parts = order(parts);
  // An equation's number comes first, and is shown last.
  if (name === 'mlabeledtr') return [`<mtr>${[...parts.slice(1), parts[0]].join('')}</mtr>`];
  return [`<${name}${attributes}>${parts.join('')}</${name}>`];
}

type Order = Partial<Record<string, (parts: string[]) => string[]>>;

const SVG_ORDER: Order = {
  msubsup: ([base, upper, lower]) => [base, lower, upper],
  msqrt: (parts) => parts.filter((part) => part !== '<mo>√</mo>'),
  mroot: (parts) => parts.filter((part) => part !== '<mo>√</mo>'),
};
const HTML_ORDER: Order = {
  msubsup: SVG_ORDER.msubsup,
  mover: ([over, base]) => [base, over],
  munderover: ([over, base, under]) => [base, under, over],
  mroot: ([degree, base]) => [base, degree],
};

/** MathJax draws a character from its code, which is in a class or in `data-c`. */
function charactersOf(element: Element): string {
  let text = '';
  for (let node = element.first; node; node = node.next) {
    if (node.tag === undefined) text += node.text;
    else {
      const code =
        attribute(node, 'data-c') ?? /^mjx-c([\dA-F]+)/.exec(attribute(node, 'class') ?? '')?.[1];
      const point = parseInt(code ?? '', 16);
      text += point >= 0 && point <= 0x10ffff ? String.fromCodePoint(point) : charactersOf(node);
    }
  }
  // Letters are italic in TeX anyway.
  return text.trim().replace(MATH_ITALIC, (letter) => letter.normalize('NFKC'));
}

/** KaTeX stacks the rows of a fraction or of scripts in a `vlist`, from the bottom up. */
function fromKatex(element: Element): string {
  const rowsOf = (stacked: Element): string[] =>
    childrenOf(find(stacked, (each) => hasClass(each, 'vlist')))
      .map(fromKatex)
      .filter(Boolean);
  if (element.tag === 'svg') return '';
  if (hasClass(element, 'mfrac')) return `<mfrac>${rowsOf(element).reverse().join('')}</mfrac>`;
  if (hasClass(element, 'sqrt')) {
    const [degree] = childrenOf(element)
      .filter((each) => hasClass(each, 'root'))
      .map(fromKatex);
    const base = row(
      childrenOf(element)
        .filter((each) => !hasClass(each, 'root'))
        .map(fromKatex),
    );
    return degree ? `<mroot>${base}${degree}</mroot>` : `<msqrt>${base}</msqrt>`;
  }
  if (hasClass(element, 'accent')) return `<mover>${rowsOf(element).join('')}</mover>`;
  if (hasClass(element, 'op-limits')) {
    const rows = rowsOf(element);
    if (rows.length < 2) return row(rows);
    const [under, base, over] = rows;
    return over
      ? `<munderover>${base}${under}${over}</munderover>`
      : `<munder>${base}${under}</munder>`;
  }
  const parts: string[] = [];
  for (let node = element.first; node; node = node.next) {
    if (node.tag === undefined) {
      const text = node.text.replace(/[\s\u200b]/g, '');
      const name = /^[\d.]+$/.test(text) ? 'mn' : /\p{L}/u.test(text) ? 'mi' : 'mo';
      if (text) parts.push(`<${name}>${escape(text)}</${name}>`);
    } else if (hasClass(node, 'msupsub')) {
      const rows = rowsOf(node);
      const isLowered = find(node, (each) => hasClass(each, 'vlist-t'));
      const name =
        rows.length > 1
          ? 'msubsup'
          : isLowered && hasClass(isLowered, 'vlist-t2')
            ? 'msub'
            : 'msup';
      parts.push(`<${name}>${parts.pop() ?? '<mrow></mrow>'}${rows.join('')}</${name}>`);
    } else {
      const part = fromKatex(node);
      if (part) parts.push(part);
    }
  }
  return parts.length > 1 ? row(parts) : (parts[0] ?? '');
}

function row(parts: readonly string[]): string {
  return `<mrow>${parts.join('')}</mrow>`;
}
