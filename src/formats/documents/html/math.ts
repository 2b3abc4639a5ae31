import { attribute, type Element, find, isElement, isUnread, type Node, textOf } from './elements';

type Layout = (parts: string[]) => string;

const group = (part = ''): string => (/^(?:[\d.]+|.)$/u.test(part) ? part : `{${part}}`);
const scripted =
  (...marks: string[]): Layout =>
  ([base, ...scripts]) =>
    group(base) + scripts.map((script, i) => (marks[i] ?? '') + group(script)).join('');

/** Run together, a half would read as 12. */
const LAYOUTS = new Map<string, Layout>([
  ['mfrac', ([above = '', below = '']) => `\\frac{${above}}{${below}}`],
  ['msqrt', (parts) => `\\sqrt{${parts.join('')}}`],
  ['mroot', ([base = '', degree = '']) => `\\sqrt[${degree}]{${base}}`],
  ['msup', scripted('^')],
  ['mover', scripted('^')],
  ['msub', scripted('_')],
  ['munder', scripted('_')],
  ['msubsup', scripted('_', '^')],
  ['munderover', scripted('_', '^')],
  ['mtr', (cells) => cells.join(', ')],
  ['mtable', (rows) => rows.join('; ')],
]);

/** The TeX of a formula in MathML, or in the script that MathJax reads. */
export function texOf(element: Element): string | undefined {
  if (element.tagName === 'script') {
    return attribute(element, 'type')?.startsWith('math/tex') ? textOf(element).trim() : undefined;
  }
  if (element.tagName !== 'math') return undefined;
  const source = find(element, (each) => attribute(each, 'encoding') === 'application/x-tex');
  const given = source ? textOf(source) : attribute(element, 'alttext');
  if (given?.trim()) return given.trim();
  return find(element, ({ tagName }) => LAYOUTS.has(tagName)) && write(element);
}

function write(node: Node): string {
  if ('value' in node) return node.value.trim();
  if (!isElement(node) || isUnread(node)) return '';
  const layout = LAYOUTS.get(node.tagName);
  return layout
    ? layout(node.childNodes.filter(isElement).map(write))
    : node.childNodes.map(write).join('');
}
