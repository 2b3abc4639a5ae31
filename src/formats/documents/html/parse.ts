import { escape } from 'es-toolkit';
import { type DefaultTreeAdapterMap, Parser, type Token } from 'parse5';
import { UserError } from '../../../base/errors';
import { type Element, isElement, tags } from './elements';

export const MAX_DEPTH = 1000;
/** The parser opens each unclosed one again in every later paragraph. */
const MOST_OPEN_FORMATTING = 16;
const DEEPEST_SPAN = 200;
const MOST_ATTRIBUTES = 32;
const LONGEST_VALUE = 2000;

const FORMATTING = tags('b big code em font i nobr s small strike strong tt u');
/** Read as HTML, XHTML's `<script/>` would swallow the rest of the page. */
const SWALLOWING = tags('a iframe noscript pre script select style textarea title video');
const XHTML = /<\?xml\s|xmlns=["']http:\/\/www\.w3\.org\/1999\/xhtml/;
const CDATA = /<!\[CDATA\[((?:(?!<!\[CDATA\[|<\/s(?:cript|tyle))[^])*?)\]\]>/g;
/** Outside a table the parser drops these tags, and the cells' words would run together. */
const OPENS_WITH_ROWS = /^\s*(?:<meta[^<>]*>\s*)?<t(?:[rdh]|head|body)[\s>]/i;

/** Builds the tree that a browser without scripts would, and returns its `html` element. */
export function parsePage(html: string): Element {
  const parser = new BoundedParser({ scriptingEnabled: false });
  const opening = html.slice(0, 1024);
  parser.isXhtml = XHTML.test(opening);
  const source = parser.isXhtml ? html.replace(CDATA, (_, text: string) => escape(text)) : html;
  parser.tokenizer.write(OPENS_WITH_ROWS.test(opening) ? `<table>${source}` : source, true);
  return parser.document.childNodes.find(isElement)!;
}

/** For an element that may be opened again and again, and so read each time. */
function bounded(attributes: Token.Attribute[]): Token.Attribute[] {
  return attributes.slice(0, MOST_ATTRIBUTES).map(({ name, value }) => ({
    name,
    value: name === 'href' ? value : value.slice(0, LONGEST_VALUE),
  }));
}

/** A tag costs time for each element that is open, so a pile of unclosed inline tags is ignored. */
class BoundedParser extends Parser<DefaultTreeAdapterMap> {
  isXhtml = false;

  override onStartTag(token: Token.TagToken): void {
    const { tagName, selfClosing } = token;
    const depth = this.openElements.stackTop;
    const isFormatting = FORMATTING.has(tagName);
    if (this.isXhtml && selfClosing && (isFormatting || SWALLOWING.has(tagName))) return;
    if (isFormatting && this.#countOpenFormatting() >= MOST_OPEN_FORMATTING) return;
    if (depth >= DEEPEST_SPAN && (isFormatting || tagName === 'span')) return;
    if (depth > MAX_DEPTH)
      throw new UserError(`The page nests its elements more than ${MAX_DEPTH} deep.`);
    if (isFormatting || tagName === 'a') token.attrs = bounded(token.attrs);
    super.onStartTag(token);
  }

  #countOpenFormatting(): number {
    let count = 0;
    let entry = this.activeFormattingElements.newest;
    for (; entry && 'element' in entry; entry = entry.older) count++;
    return count;
  }
}
