import { isSavedPart } from '../../folder/savedPages';
import { attribute, type Element } from './elements';
import { locationOf, type PageHead } from './head';

/**
 * Limits the total length of addresses, as a multiple of the page's. A link is repeated for each
 * block inside it, and the base URL in each address.
 */
const MOST_GROWTH = 10;
const LEAST_BUDGET = 1_000_000;
const UNWRITTEN = /^(?:(?:java|vb)script|data|blob|about):/i;
/** Most addresses, which need neither resolving nor escaping. */
const SIMPLE = /^(https?:\/)?\/(?!\/|.*\/\.)[\w\-./~%?=#+,:@]*$/;
const PAIRED_PARENTHESES = /^[^()]*(?:\([^()]*\)[^()]*){0,8}$/;
/** The attributes in which lazy-loading scripts keep an image's address. */
const LAZY_SOURCE = /^(?:data-|nitro-).*(?:src|original|lazy|echo|url|image|img)(?:-?set)?$/;
const IMAGE_FILE = /^(?:https?:)?\/|\.(?:avif|gif|jpe?g|png|svg|webp)\b/i;
const PLACEHOLDER =
  /(?:^|[/_.-])(?:blank|spacer|transparent|placeholder|lazy(?:load)?|loading|pixel|1x1|grey)[\d_-]{0,9}\.(?:gif|png|svg)(?:$|\?)/i;
const CANDIDATE = /([^\s,](?:\S*[^\s,])?)(?:\s+([\d.]+)[wx])?/g;

/** Resolves a page's addresses, and escapes them for Markdown. */
export class Addresses {
  readonly #base: string;
  /** HTTP or HTTPS. It may be known even if the base URL is not. */
  readonly #origin?: string;
  /** The page may refer to files that a browser saved beside it. */
  readonly #isSaved: boolean;
  #budget: number;

  constructor(head: PageHead, baseUrl: string | undefined, pageLength: number) {
    const { base = '', savedFrom } = head;
    const { address, origin } = locationOf(head);
    const from = baseUrl ?? address ?? (base.startsWith('/') ? origin : undefined);
    const url = URL.canParse(base, from) ? new URL(base, from) : undefined;
    this.#base = url?.href ?? base;
    this.#origin = /^https?:\/\/[\w.:-]+$/.exec(url?.origin ?? origin ?? '')?.[0];
    this.#isSaved = baseUrl === undefined || savedFrom !== undefined;
    this.#budget = LEAST_BUDGET + MOST_GROWTH * pageLength;
  }

  ofLink(link: Element): string | undefined {
    return this.#read(attribute(link, 'href'));
  }

  /** An image that loads lazily has a placeholder in `src`, or nothing. */
  ofImage(image: Element): string | undefined {
    const { attributes, parent } = image;
    let lazySet: string | undefined;
    for (let i = 0; i < attributes.length; i += 2) {
      const [name, value] = [attributes[i], attributes[i + 1]];
      if (!LAZY_SOURCE.test(name) || /fallback|error|placeholder|pin-/.test(name)) continue;
      if (name.endsWith('set')) lazySet ??= value;
      else if (name === 'data-src' || IMAGE_FILE.test(value)) {
        const address = this.#readImage(value);
        if (address) return address;
      }
    }
    const [src = '', set = ''] = [attribute(image, 'src'), lazySet ?? attribute(image, 'srcset')];
    // Browsers ignore `src` beside a set of widths, so it may be a thumbnail.
    const prefersSet = /\s\d+w/.test(set) && !isSavedPart(src);
    let address = prefersSet
      ? (this.#readSet(set) ?? this.#readImage(src))
      : (this.#readImage(src) ?? this.#readSet(set));
    let source = parent?.tag === 'picture' ? parent.first : undefined;
    for (let i = 0; source && i < 16; i++, source = source.next) {
      if (source.tag === 'source')
        address ??= this.#readSet(attribute(source, 'data-srcset') ?? attribute(source, 'srcset'));
    }
    return address;
  }

  /** Counts an address against the limit on their total length, and says whether it fits. */
  afford(address: string): boolean {
    this.#budget -= address.length;
    return this.#budget >= 0;
  }

  /** The largest of a `srcset`. */
  #readSet(set = ''): string | undefined {
    let largest = { address: '', size: -1 };
    for (const [, address, size = '1'] of set.matchAll(CANDIDATE))
      if (Number(size) > largest.size) largest = { address, size: Number(size) };
    return this.#readImage(largest.address);
  }

  #readImage(written = ''): string | undefined {
    return written.startsWith('data:') || PLACEHOLDER.test(written)
      ? undefined
      : this.#read(written);
  }

  #read(written = ''): string | undefined {
    if (written === '' || !this.afford(this.#base || (this.#origin ?? '')) || !this.afford(written))
      return undefined;
    if (SIMPLE.test(written)) {
      if (written[0] !== '/') return written;
      if (this.#origin) return this.#origin + written;
    }
    const given = written.replace(/\p{Cc}/gu, '').trim();
    const address = given && this.#resolve(given);
    // Test without zero-width characters: tidying removes them, which could reveal `javascript:`.
    if (!address || UNWRITTEN.test(address.replace(/\p{Cf}/gu, '').trim())) return undefined;
    const unsafe = PAIRED_PARENTHESES.test(address) ? /[\s<>\\|`]/g : /[\s<>\\|`()]/g;
    return address.replace(unsafe, percentEncode).replace(/&(?=#?\w+;)/g, '\\&');
  }

  #resolve(address: string): string {
    if (URL.canParse(address) || (this.#isSaved && isSavedPart(address))) return address;
    const base = this.#base.replace(/^\/\//, 'https://');
    if (URL.canParse(address, base)) return new URL(address, base).href;
    // The page's own address is unknown, so only some links can be made absolute.
    if (address.startsWith('//')) return `https:${address}`;
    if (address.startsWith('/')) return (this.#origin ?? '') + address;
    return /^[#?]/.test(address) ? address : base.slice(0, base.lastIndexOf('/') + 1) + address;
  }
}

function percentEncode(character: string): string {
  return { '(': '%28', ')': '%29' }[character] ?? encodeURIComponent(character);
}
