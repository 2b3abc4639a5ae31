import { collapseWhitespace } from '../../../text/span';
import { attribute, type Element, textOf } from './elements';

const LONGEST_TEXT = 300;
const SAVED_FROM = /^\s*saved from url=\(\d+\)(\S+)/;

/** By name, in lower case. */
type HtmlAttributes = Readonly<Partial<Record<string, string>>>;

/** What a page says about itself, in its head or elsewhere. Lists are in the page's order. */
export interface PageHead {
  /** The `lang` of its `html` element. */
  language?: string;
  title?: string;
  /** The `href` of its first `base` element. */
  base?: string;
  /** The address in the comment that a browser adds on saving. */
  savedFrom?: string;
  metas: HtmlAttributes[];
  /** The `link` elements that have a `rel`. */
  links: HtmlAttributes[];
  /** The text of each JSON-LD script, which may not be valid JSON. */
  jsonLd: string[];
  /** Each `time` element, and each other that has an `itemprop` or `rel="author"`. */
  labelled: LabelledElement[];
}

export interface LabelledElement {
  tag: string;
  attributes: HtmlAttributes;
  /** Its first 300 characters, with whitespace collapsed. */
  text: string;
}

/** Gathers a page's head while the page is parsed. */
export class HeadReader {
  readonly #head: PageHead = { metas: [], links: [], jsonLd: [], labelled: [] };
  #title?: Element;
  readonly #labelled: Element[] = [];

  /** Records any metadata in the element. Returns true if it should be left out of the tree. */
  take(element: Element): boolean {
    const { tag } = element;
    if (tag === 'meta') this.#head.metas.push(attributesOf(element));
    else if (tag === 'base') this.#head.base ??= attribute(element, 'href')?.trim();
    else if (tag === 'link' && attribute(element, 'rel'))
      this.#head.links.push(attributesOf(element));
    else if (tag === 'title') this.#title ??= element;
    else if (tag === 'time' || attribute(element, 'itemprop') !== undefined || isByAuthor(element))
      this.#labelled.push(element);
    return tag === 'meta' || tag === 'base' || tag === 'link';
  }

  comment(text: string): void {
    this.#head.savedFrom ??= SAVED_FROM.exec(text)?.[1];
  }

  jsonLd(text: string): void {
    this.#head.jsonLd.push(text);
  }

  finish(root: Element): PageHead {
    return {
      ...this.#head,
      language: attribute(root, 'lang') ?? attribute(root, 'xml:lang'),
      title: this.#title && collapseWhitespace(textOf(this.#title)),
      labelled: this.#labelled.map((element) => ({
        tag: element.tag,
        attributes: attributesOf(element),
        text: collapseWhitespace(
          textOf(element, 4 * LONGEST_TEXT).slice(0, 4 * LONGEST_TEXT),
        ).slice(0, LONGEST_TEXT),
      })),
    };
  }
}

function isByAuthor(element: Element): boolean {
  const rel = attribute(element, 'rel');
  return rel !== undefined && /\bauthor\b/i.test(rel);
}

function attributesOf({ attributes }: Element): HtmlAttributes {
  const byName: Record<string, string> = {};
  // Of two with one name, the first counts.
  for (let i = attributes.length - 2; i >= 0; i -= 2) byName[attributes[i]] = attributes[i + 1];
  return byName;
}

/**
 * The page's own `address`, as far as it says, and its site's `origin`. Some sites give their home
 * page as the address of every page, and then only the origin is known.
 */
export function locationOf(head: PageHead): { address?: string; origin?: string } {
  const openGraph = (key: string): string | undefined =>
    head.metas.find(({ property, name }) => (property ?? name) === key)?.content;
  const [savedFrom, canonical, shared] = [
    head.savedFrom,
    head.links.find(({ rel }) => rel!.toLowerCase() === 'canonical')?.href,
    openGraph('og:url'),
  ].map((text = '') =>
    /^\s*https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined,
  );
  const url =
    savedFrom ??
    [canonical, shared].find((each) => each && !isSiteRoot(each.href)) ??
    (openGraph('og:type') === 'article' ? undefined : canonical);
  return { address: url?.href, origin: (url ?? canonical ?? shared)?.origin };
}

export function isSiteRoot(address: string): boolean {
  return /^(?:\w+:\/\/[^/?]*\/?|\/)$/.test(address);
}
