import type { MarkupElement } from '../../../text/markup';
import { attribute, type Element } from './elements';
import { EMPHASIS, Look } from './looks';
import { Trait } from './tags';

const LONGEST_NAMES = 300;

/** What text inherits from the elements around it. */
export interface Context {
  element: MarkupElement;
  /** Bits of `Look`. */
  emphasis: number;
  isCode: boolean;
  keepsLineBreaks: boolean;
  /** One object per `a` element, so that adjacent links to the same address are not merged. */
  link: { address: string } | undefined;
  /** The outermost button or unseen element inside the text's block. */
  aside: Element | undefined;
}

export function enter(element: Element, outer?: Context): Context {
  const { looks } = element;
  let emphasis = (outer?.emphasis ?? 0) | (looks & EMPHASIS);
  if (looks & Look.NotBold) emphasis &= ~Look.Bold;
  if (looks & Look.NotItalic) emphasis &= ~Look.Italic;
  const isAside = (looks & (Look.Unseen | Look.Button)) !== 0;
  return {
    element: describe(element, outer?.element),
    emphasis,
    isCode: (looks & Look.Code) !== 0 || (outer?.isCode ?? false),
    keepsLineBreaks:
      (looks & Look.KeepsLines) !== 0 ||
      (!(looks & Look.JoinsLines) && (outer?.keepsLineBreaks ?? false)),
    link: outer?.link,
    aside: isBlock(element) ? undefined : (outer?.aside ?? (isAside ? element : undefined)),
  };
}

export function isBlock({ tag, traits, looks }: Element): boolean {
  if (traits & Trait.Block) return !(looks & Look.Inline && tag === 'div');
  return (looks & Look.Block) !== 0 && !(traits & Trait.Void);
}

function describe(element: Element, parent?: MarkupElement): MarkupElement {
  const { tag, looks } = element;
  const classes = attribute(element, 'class')?.slice(0, LONGEST_NAMES) ?? '';
  const id = attribute(element, 'id')?.slice(0, LONGEST_NAMES);
  return {
    tag,
    role: attribute(element, 'role')?.slice(0, LONGEST_NAMES),
    names: id ? `${classes} ${id}` : classes,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    isLink: parent?.isLink || (tag === 'a' && attribute(element, 'href') !== undefined),
    isHidden: parent?.isHidden || (looks & Look.Hidden) !== 0,
    isUnseen: parent?.isUnseen || (looks & Look.Unseen) !== 0,
  };
}
