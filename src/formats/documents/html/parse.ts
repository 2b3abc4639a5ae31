import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import type { TokenizerCallbacks } from 'htmlparser2';
import { detach } from '../../../base/detach';
import { hashText } from '../../../text/hash';
import { attribute, type Element } from './elements';
import { HeadReader, type PageHead } from './head';
import { looksOfTag, withAttribute } from './looks';
import { type Tag, TAGS, Trait } from './tags';
import { SkippingTokenizer } from './tokenizer';
import { TreeBuilder } from './tree';

const NO_ATTRIBUTES: readonly string[] = [];
const XHTML = /<\?xml\s|xmlns=["']http:\/\/www\.w3\.org\/1999\/xhtml/;
/** Read as HTML, XHTML's `<script/>` would swallow the rest of the page. */
const SWALLOWING = /^(?:iframe|noscript|pre|script|select|style|textarea|title|video)$/;
const IGNORED = /^(?:head|colgroup|col|frameset)$/;
const SCRIPT_MARKS = /<(?:\/?script[\s/>]|!--)/gi;
const SCRIPT_MARKS_IN_COMMENT = /<\/?script[\s/>]|-->/gi;
const STYLE_END = /<\/style[\s/>]/gi;
/** JSON for the page's scripts. It holds most of a page's entities, and is never shown. */
const SCRIPT_DATA = /^\[?\{&(?:quot|#34|#x22);/;
/** A possible entity, with all that decides how it is decoded. */
const ENTITY = /&[#\w]+[;=]?/g;
const NAME_SLOTS = 4096;

export interface ParsedHtml {
  /** The `html` element. It holds `body`, and no `head`. */
  root: Element;
  head: PageHead;
  /** By `id`, or by an anchor's `name`. */
  targets: Map<string, Element>;
  /** Links to a fragment whose target has not appeared yet: possible footnote references. */
  forwardLinks: Element[];
}

/** Builds the tree that a browser without scripts would. Throws a `UserError` if it nests too deep. */
export function parsePage(html: string): ParsedHtml {
  return new PageParser(html).parse();
}

/** The `#part` of a link's address, without the sign. */
export function fragmentOf(link: Element): string | undefined {
  const address = attribute(link, 'href') ?? '';
  const at = address.indexOf('#');
  return at < 0 ? undefined : address.slice(at + 1);
}

interface KnownTag extends Tag {
  looks: number;
  isIgnored: boolean;
}

class PageParser implements TokenizerCallbacks {
  readonly #html: string;
  readonly #isXhtml: boolean;
  readonly #tokenizer: SkippingTokenizer;
  readonly #tree = new TreeBuilder((name) => create(tagNamed(name)));
  readonly #head = new HeadReader();
  readonly #targets = new Map<string, Element>();
  readonly #forwardLinks: Element[] = [];
  /** The state of the start tag that is being read. */
  #tag!: KnownTag;
  #looks = 0;
  readonly #attributes: string[] = [];
  #attributeCount = 0;
  #name = '';
  #value = '';

  constructor(html: string) {
    this.#html = html;
    this.#isXhtml = XHTML.test(html.slice(0, 1024));
    this.#tokenizer = new SkippingTokenizer(this, this.#isXhtml);
  }

  parse(): ParsedHtml {
    this.#tokenizer.write(this.#html);
    this.#tokenizer.end();
    this.#tree.finish();
    const root = this.#tree.html;
    return {
      root,
      head: this.#head.finish(root),
      targets: this.#targets,
      forwardLinks: this.#forwardLinks,
    };
  }

  isInForeignContext(): boolean {
    return this.#tree.isInForeign;
  }

  ontext(start: number, end: number): void {
    // The library reports a tag that the end of the page cuts off as text from -1.
    if (start < 0) return;
    const { tag, first } = this.#tree.current;
    let text = this.#html.slice(start, end);
    if (tag === 'body' && !first && !/\S/.test(text)) return;
    if (text.includes('&') && tag !== 'xmp' && tag !== 'plaintext')
      text = text.replace(ENTITY, decodeInText);
    this.#tree.text(text);
  }

  oncdata(start: number, end: number, endOffset: number): void {
    if (this.#isXhtml || this.#tree.isInForeign)
      this.#tree.text(this.#html.slice(start, end - endOffset));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    this.#head.comment(this.#html.slice(start, end - endOffset));
  }

  onopentagname(start: number, end: number): void {
    this.#tag = tagNamed(this.#html, start, end);
    this.#looks = this.#tag.looks;
    this.#attributeCount = 0;
  }

  onattribname(start: number, end: number): void {
    this.#name = attributeNamed(this.#html, start, end);
    this.#value = '';
  }

  onattribdata(start: number, end: number): void {
    this.#value = this.#html.slice(start, end);
  }

  onattribend(): void {
    let value = this.#value;
    if (value.includes('&')) {
      if (SCRIPT_DATA.test(value) && this.#name !== 'alt') return;
      value = value.replace(ENTITY, decodeInAttribute);
    }
    // These outlive the conversion, and a slice would keep the whole page in memory.
    if (this.#name === 'class' || this.#name === 'id' || this.#name === 'role')
      value = detach(value);
    this.#attributes[this.#attributeCount++] = this.#name;
    this.#attributes[this.#attributeCount++] = value;
    this.#looks = withAttribute(this.#looks, this.#name, value);
  }

  onopentagend(end: number): void {
    this.#open(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    const { name, traits } = this.#tag;
    const isEmpty = this.#isXhtml && (traits & Trait.Formatting || SWALLOWING.test(name));
    if (!isEmpty) this.#open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    const { name, traits } = tagNamed(this.#html, start, end);
    if (name !== 'body' && name !== 'html') this.#tree.close(name, traits);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  #open(contentStart: number, isSelfClosing: boolean): void {
    const { name, isIgnored } = this.#tag;
    const element = create(this.#tag);
    element.looks = this.#looks;
    if (this.#attributeCount > 0)
      element.attributes = this.#attributes.slice(0, this.#attributeCount);
    if (isIgnored) return;
    if (name === 'html' || name === 'body') {
      const own = this.#tree[name];
      if (own.attributes.length > 0) return;
      own.attributes = element.attributes;
      own.looks = element.looks;
      return;
    }
    if (!this.#tree.isInForeign) {
      if (name === 'script' || name === 'style') return this.#readRawText(element, contentStart);
      if (this.#head.take(element)) return;
    }
    // A template shows only if it is a shadow root, which Chrome's MHTML marks in its own way.
    if (
      name === 'template' &&
      (attribute(element, 'shadowrootmode') ?? attribute(element, 'shadowmode'))
    )
      element.traits &= ~Trait.Unread;
    if (this.#attributeCount > 0) this.#index(element);
    this.#tree.open(element, isSelfClosing);
  }

  #index(element: Element): void {
    const id = attribute(element, 'id');
    if (id && !this.#targets.has(id)) this.#targets.set(id, element);
    if (element.tag !== 'a') return;
    const name = attribute(element, 'name');
    if (name && !this.#targets.has(name)) this.#targets.set(name, element);
    const fragment = fragmentOf(element);
    if (fragment && !this.#targets.has(fragment)) this.#forwardLinks.push(element);
  }

  #readRawText(element: Element, start: number): void {
    const html = this.#html;
    STYLE_END.lastIndex = start;
    const end =
      element.tag === 'script'
        ? endOfScript(html, start)
        : (STYLE_END.exec(html)?.index ?? html.length);
    this.#tokenizer.skipTo(end);
    const type = attribute(element, 'type') ?? '';
    if (type.includes('ld+json')) this.#head.jsonLd(html.slice(start, end));
    else if (type.startsWith('math/tex')) {
      this.#tree.open(element, false);
      this.#tree.text(html.slice(start, end));
    }
  }
}

const [decodeInText, decodeInAttribute] = [decodeHTML, decodeHTMLAttribute].map((decode) => {
  const lookUp = remembering((entity) => decode(entity));
  return (entity: string) => lookUp(entity);
});

// No attribute that is named by a number is ever read. It cannot be interned, so it would slow every
// later comparison of names.
const attributeNamed = remembering((written) =>
  /^\d+$/.test(written) ? '' : interned(written.toLowerCase()),
);

const tagNamed = remembering((written): KnownTag => {
  const lower = written.toLowerCase();
  // Word and some journals give MathML a prefix, and AMP has its own image element.
  const name = interned(lower === 'amp-img' ? 'img' : lower.replace(/^(?:mml|m):/, ''));
  const traits = TAGS.get(name)?.traits ?? 0;
  return { name, traits, looks: looksOfTag(name), isIgnored: IGNORED.test(name) };
});

/** Pages share most of their names, so this looks one up where it stands, without copying it. */
function remembering<Value>(
  read: (name: string) => Value,
): (html: string, start?: number, end?: number) => Value {
  const slots = new Array<{ name: string; value: Value } | undefined>(NAME_SLOTS);
  return (html, start = 0, end = html.length) => {
    const slot = hashText(html, 1, start, end) & (NAME_SLOTS - 1);
    const known = slots[slot];
    if (known?.name.length === end - start && html.startsWith(known.name, start))
      return known.value;
    // A slice would keep its page in memory.
    const name = interned(html.slice(start, end));
    return (slots[slot] = { name, value: read(name) }).value;
  };
}

function create({ name: tag, traits, looks }: KnownTag): Element {
  return {
    tag,
    traits,
    looks,
    attributes: NO_ATTRIBUTES,
    parent: undefined,
    first: undefined,
    next: undefined,
  };
}

/**
 * Using a string as a property name makes V8 intern it, which makes comparisons with literals
 * faster. Without a prototype, the object is a hash table, and needs no hidden class for each name.
 */
function interned(name: string): string {
  return Object.keys({ __proto__: null, [name]: true })[0];
}

/**
 * Finds a script's end tag. Inside `<!--`, a nested `<script>…</script>` does not end the script.
 */
function endOfScript(html: string, start: number): number {
  let isInComment = false;
  let isNested = false;
  for (let at = start; ;) {
    const marks: RegExp = isInComment ? SCRIPT_MARKS_IN_COMMENT : SCRIPT_MARKS;
    marks.lastIndex = at;
    const mark = marks.exec(html);
    if (!mark) return html.length;
    at = mark.index + 2;
    if (mark[0][1] === '!') isInComment = true;
    else if (mark[0][1] === '-') isInComment = isNested = false;
    else if (mark[0][1] !== '/') isNested = isInComment;
    else if (isNested) isNested = false;
    else return mark.index;
  }
}
