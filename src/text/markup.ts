import type { Span } from './span';

const MOST_ANCESTORS = 32;
const MOST_WORDS = 64;
/** Tags and ARIA roles. */
const CONTROL = /^(?:button|label|tab|menuitem|option|switch)$/;

/** An element of the page. Everything inside it shares this one object. */
export interface MarkupElement {
  tag: string;
  role?: string;
  /** Its `class` and `id`, as written. */
  names: string;
  parent?: MarkupElement;
  depth: number;
  /** This and the next two are inherited by descendants. */
  isLink: boolean;
  /** On some screens, or from a screen reader. */
  isHidden: boolean;
  /** Not shown on a wide screen. */
  isUnseen?: boolean;
}

/** Words, an image or code in the converted text, with the element that holds them. */
export interface Markup extends Span {
  element: MarkupElement;
}

/**
 * The HTML context of one sentence or other span. The lists go from the innermost element outwards.
 */
interface UnitMarkup {
  /** The innermost that holds all of the unit. */
  element: string;
  ancestors: string[];
  roles: string[];
  /** The words in the classes and ids of the element and its ancestors. */
  words: string[];
  linkShare: number;
  /** Most of its text is hidden. */
  hidden: boolean;
}

/** Where one unit stands in its page. */
export interface UnitPlace extends Pick<UnitMarkup, 'linkShare' | 'hidden'> {
  /** The innermost that holds all of the unit. */
  element: MarkupElement;
}

/** `units` are ordered and disjoint. A unit that is only Markdown syntax gives undefined. */
export function locateUnits(
  markup: readonly Markup[],
  units: readonly Span[],
): (UnitPlace | undefined)[] {
  const places: (UnitPlace | undefined)[] = [];
  for (let i = 0, first = 0; i < units.length; i++) {
    while (first < markup.length && markup[first].end <= units[i].start) first++;
    places.push(locate(units[i], markup, first));
  }
  return places;
}

/** `locateUnits` as plain data, for reports. */
export function describeUnits(
  markup: readonly Markup[],
  units: readonly Span[],
): (UnitMarkup | undefined)[] {
  return locateUnits(markup, units).map((place) => place && describe(place));
}

/** `first` is the index of the first markup that ends after the unit starts. */
function locate(unit: Span, markup: readonly Markup[], first: number): UnitPlace | undefined {
  let holder: MarkupElement | undefined;
  let length = 0;
  let linked = 0;
  let hidden = 0;
  for (let i = first; i < markup.length && markup[i].start < unit.end; i++) {
    const { start, end, element } = markup[i];
    const shared = Math.min(end, unit.end) - Math.max(start, unit.start);
    length += shared;
    if (element.isLink) linked += shared;
    if (element.isHidden) hidden += shared;
    holder = holder ? commonAncestor(holder, element) : element;
  }
  const linkShare = Math.round((100 * linked) / length) / 100;
  return holder && { element: holder, linkShare, hidden: hidden > length / 2 };
}

/** The element and those around it, from the inside out. */
export function lineageOf(element: MarkupElement): MarkupElement[] {
  const path = [element];
  while (path.length <= MOST_ANCESTORS && path.at(-1)!.parent) path.push(path.at(-1)!.parent!);
  return path;
}

function describe({ element, linkShare, hidden }: UnitPlace): UnitMarkup {
  const path = lineageOf(element);
  return {
    element: path[0].tag,
    ancestors: path.slice(1).map(({ tag }) => tag),
    roles: [...new Set(path.flatMap(({ role }) => role ?? []))],
    words: [...new Set(path.flatMap(({ names }) => wordsOfNames(names)))].slice(0, MOST_WORDS),
    linkShare,
    hidden,
  };
}

export function commonAncestor(a: MarkupElement, b: MarkupElement): MarkupElement {
  while (a !== b) {
    if (a.depth > b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}

/** `siteNav share-bar_2` gives site, nav, share and bar. */
export function wordsOfNames(names: string): string[] {
  const parted = names.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return parted.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}

/** Whether the element is a button, a tab, a field's label or a menu's item, or lies just inside one. */
export function isControl(element: MarkupElement): boolean {
  for (let at: MarkupElement | undefined = element, i = 0; at && i < 4; at = at.parent, i++)
    if (CONTROL.test(at.role ?? at.tag)) return true;
  return false;
}

/** A `menu` element is an ordinary list, so only that ARIA role counts. */
export function isMenu({ tag, role }: MarkupElement): boolean {
  return role ? role === 'navigation' || role === 'menu' : tag === 'nav';
}

export function isDialog({ tag, role = tag }: MarkupElement): boolean {
  return role === 'dialog' || role === 'alertdialog';
}
