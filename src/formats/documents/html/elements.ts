import { Look } from './looks';
import { Trait } from './tags';

/** Children are a linked list, as an array for each would double the memory that a table takes. */
export interface Element {
  tag: string;
  /** Bits of `Trait`, which its tag decides. */
  traits: number;
  /** Bits of `Look`, from its tag and its attributes. */
  looks: number;
  /** Each name, in lower case, is followed by its value. */
  attributes: readonly string[];
  parent: Element | undefined;
  first: Node | undefined;
  next: Node | undefined;
}

export interface Text {
  tag: undefined;
  text: string;
  next: Node | undefined;
}

export type Node = Element | Text;

export function attribute(
  { attributes }: Pick<Element, 'attributes'>,
  name: string,
): string | undefined {
  for (let i = 0; i < attributes.length; i += 2)
    if (attributes[i] === name) return attributes[i + 1];
  return undefined;
}

export function classOf(element: Element): string {
  return attribute(element, 'class') ?? '';
}

export function hasClass(element: Element, name: string): boolean {
  const names = classOf(element);
  return names.includes(name) && names.split(/\s+/).includes(name);
}

export function childrenOf(element: Element | undefined): Element[] {
  const children: Element[] = [];
  for (let node = element?.first; node; node = node.next)
    if (node.tag !== undefined) children.push(node);
  return children;
}

export function isUnread({ traits, looks }: Element): boolean {
  return (traits & Trait.Unread) !== 0 || (looks & Look.Unread) !== 0;
}

export function isBlank(node: Node): boolean {
  return node.tag === undefined && !/\S/.test(node.text);
}

/** The first element, this one or below it, that passes the test. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  if (test(root)) return root;
  for (let node = root.first; node; node = node.next) {
    const found = node.tag !== undefined && find(node, test);
    if (found) return found;
  }
  return undefined;
}

/**
 * An element's text, with a line for each block. It stops soon after `longest` characters or nodes,
 * so that calling it on every element takes linear time.
 */
export function textOf(root: Element, longest = Infinity): string {
  let text = '';
  let visited = 0;
  const visit = (parent: Element): void => {
    for (let node = parent.first; node; node = node.next) {
      if (text.length > longest || visited++ > longest) return;
      if (node.tag === undefined) text += node.text;
      else if (!isUnread(node)) {
        const lineBreak = node.traits & Trait.Block || node.tag === 'br' ? '\n' : '';
        text += lineBreak;
        visit(node);
        if (node.first) text += lineBreak;
      }
    }
  };
  visit(root);
  return text;
}
