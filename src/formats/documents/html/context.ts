import { attribute, type Element, tags } from './elements';
import type { MarkupElement } from '../../../text/markup';

/** Bits of `Context.emphasis`. */
export const [BOLD, ITALIC, STRUCK] = [1, 2, 4];

const LONGEST_NAMES = 300;
const EMPHASES = [
  { bit: BOLD, of: tags('b strong'), property: 'font-weight', value: /^(?:bold|[6-9]00)/ },
  { bit: ITALIC, of: tags('em i'), property: 'font-style', value: /^(?:italic|oblique)/ },
  { bit: STRUCK, of: tags('del s strike'), property: 'text-decoration', value: /line-through/ },
];
const UNSETTLED = /^(?:inherit|var\()/;
const CODE = tags('code kbd samp tt');
const DECLARATION =
  /(?<![\w-])(font-weight|font-style|font-family|text-decoration|white-space|display|visibility|mso-list)\s*:\s*([^;]*)/g;
const HIDING_CLASS = /(?:^|\s)(?:hidden|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;

/** What text inherits from the elements around it. */
export interface Context {
  element: MarkupElement;
  emphasis: number;
  isCode: boolean;
  keepsLineBreaks: boolean;
  /** One object for each `a`, so that neighbours with one address stay two links. */
  link?: { address: string };
}

export function enter(element: Element, outer?: Context): Context {
  const { tagName } = element;
  const style = styleOf(element);
  let emphasis = outer?.emphasis ?? 0;
  for (const { bit, of, property, value } of EMPHASES) {
    // Google Docs says everything in styles, and wraps it all in a `b` of normal weight.
    const declared = style?.get(property);
    if (declared === undefined || UNSETTLED.test(declared)) emphasis |= of.has(tagName) ? bit : 0;
    else if (value.test(declared)) emphasis |= bit;
    else if (bit !== STRUCK) emphasis &= ~bit;
  }
  const whiteSpace = style?.get('white-space');
  return {
    element: describe(element, style, outer?.element),
    emphasis,
    isCode: CODE.has(tagName) || (outer?.isCode ?? false),
    keepsLineBreaks: whiteSpace?.startsWith('pre') ?? outer?.keepsLineBreaks ?? false,
    link: outer?.link,
  };
}

/** The few declarations of its `style` that are read. */
export function styleOf(element: Element): Map<string, string> | undefined {
  const declarations = attribute(element, 'style')?.toLowerCase().matchAll(DECLARATION);
  return (
    declarations && new Map(Array.from(declarations, ([, property, value]) => [property, value]))
  );
}

function describe(
  element: Element,
  style: Map<string, string> | undefined,
  parent?: MarkupElement,
): MarkupElement {
  const { tagName: tag } = element;
  const classes = attribute(element, 'class')?.slice(0, LONGEST_NAMES) ?? '';
  const id = attribute(element, 'id')?.slice(0, LONGEST_NAMES);
  return {
    tag,
    role: attribute(element, 'role')?.slice(0, LONGEST_NAMES),
    names: id ? `${classes} ${id}` : classes,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    isLink: parent?.isLink || (tag === 'a' && attribute(element, 'href') !== undefined),
    isHidden:
      parent?.isHidden ||
      tag === 'noscript' ||
      (tag === 'dialog' && attribute(element, 'open') === undefined) ||
      attribute(element, 'hidden') !== undefined ||
      attribute(element, 'aria-hidden') === 'true' ||
      /^none/.test(style?.get('display') ?? '') ||
      /^hidden/.test(style?.get('visibility') ?? '') ||
      HIDING_CLASS.test(classes),
  };
}
