import type { DefaultTreeAdapterTypes } from 'parse5';

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.ChildNode;

export function tags(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

export const BLOCKS = tags(`
  address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav
  ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp`);
export const HEADING = /^h[1-6]$/;
export const LISTS = tags('dir menu ol ul');
export const PREFORMATTED = tags('listing plaintext pre xmp');
/** A highlighter's cell of line numbers. */
const GUTTER =
  /(?:^|\s)(?:blob-num|hljs-ln-numbers|crayon-nums|[\w-]*gutter|linenos?|line-number)(?:\s|$)/;
const ROW_HOLDERS = tags('table tbody tr');
const UNREAD = tags(`
  annotation annotation-xml audio canvas datalist head iframe noembed noframes rp script select
  style svg textarea title video`);

export function isElement(node: Node): node is Element {
  return 'tagName' in node;
}

export function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

export function hasClass(element: Element, name: string): boolean {
  const names = attribute(element, 'class');
  return names !== undefined && names.includes(name) && names.split(/\s+/).includes(name);
}

/** A template's content is apart from its children, and shows only if it is a shadow root. */
export function contentOf(element: Element): Node[] {
  const isShadowRoot = 'content' in element && attribute(element, 'shadowrootmode') !== undefined;
  return (isShadowRoot ? (element as DefaultTreeAdapterTypes.Template).content : element)
    .childNodes;
}

/** Holds none of the page's words. KaTeX draws each formula a second time, beside its MathML. */
export function isUnread(element: Element): boolean {
  return UNREAD.has(element.tagName) || hasClass(element, 'katex-html');
}

export function isGutter(element: Element): boolean {
  return element.tagName === 'td' && GUTTER.test(attribute(element, 'class') ?? '');
}

/** The first element, this one or below it, that passes the test. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  const waiting: Node[] = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!isElement(node)) continue;
    if (test(node)) return node;
    for (let i = node.childNodes.length - 1; i >= 0; i--) waiting.push(node.childNodes[i]);
  }
  return undefined;
}

/** The text as it is written, with a line for each block. */
export function textOf(root: Element): string {
  const parts: string[] = [];
  const endLine = (): void => {
    if (parts.length > 0 && !parts.at(-1)!.endsWith('\n')) parts.push('\n');
  };
  const visit = (node: Node): void => {
    if ('value' in node && !ROW_HOLDERS.has(node.parentNode!.nodeName)) parts.push(node.value);
    if (!isElement(node) || isUnread(node) || isGutter(node)) return;
    if (node.tagName === 'br') parts.push('\n');
    const isLine = BLOCKS.has(node.tagName) && node.tagName !== 'td';
    if (isLine) endLine();
    node.childNodes.forEach(visit);
    if (isLine) endLine();
  };
  root.childNodes.forEach(visit);
  return parts.join('');
}
