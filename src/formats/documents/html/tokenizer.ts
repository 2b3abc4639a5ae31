import { QuoteType, Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

/** The private members that are used here, for which the library's version is pinned. */
interface Internals extends Pick<Tokenizer, 'write' | 'end'> {
  buffer: string;
  index: number;
  sectionStart: number;
  cbs: TokenizerCallbacks;
  stateText(code: number): void;
}

const Base = Tokenizer as unknown as new (
  options: ConstructorParameters<typeof Tokenizer>[0],
  callbacks: TokenizerCallbacks,
) => Internals;

/** Matches the start of a tag's name, unless the library reads that element's content as raw text. */
const ORDINARY_NAME =
  /(?!(?:script|style|title|textarea|xmp|iframe|noembed|noframes|plaintext)\b)[a-z]/iy;
const [NAME, SPACE] = [/[\w:-]/, /[\t\n\f\r ]/].map((pattern) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code)))),
);
const [LESS_THAN, GREATER_THAN, SLASH, EQUALS, QUOTE] = Array.from('<>/="', (sign) =>
  sign.charCodeAt(0),
);

/**
 * The library steps through a page by the character. This reads text and ordinary tags itself, and
 * leaves it the rest. It takes the page whole, and decodes no entities.
 */
export class SkippingTokenizer extends Base {
  /** For each attribute of the current tag: its start, the end of its name, and its end. */
  readonly #offsets: number[] = [];
  #offsetCount = 0;

  constructor(callbacks: TokenizerCallbacks, recognizeSelfClosing: boolean) {
    super({ decodeEntities: false, recognizeSelfClosing }, callbacks);
  }

  /**
   * Continues tokenizing at `offset`. Call it only from the callback for the end of a start tag.
   */
  skipTo(offset: number): void {
    this.index = offset - 1;
  }

  override stateText(): void {
    for (let start; (start = this.buffer.indexOf('<', this.index)) >= 0;) {
      if (start > this.sectionStart) this.cbs.ontext(this.sectionStart, start);
      this.sectionStart = this.index = start;
      if (!this.#readTag(start)) return super.stateText(LESS_THAN);
      this.sectionStart = ++this.index;
    }
    this.index = this.buffer.length - 1;
  }

  /** Reports a tag and moves to its `>`. For an unusual tag it does nothing, and gives false. */
  #readTag(start: number): boolean {
    const { buffer, cbs } = this;
    const isEndTag = codeAt(buffer, start + 1) === SLASH;
    const name = (ORDINARY_NAME.lastIndex = start + (isEndTag ? 2 : 1));
    if (!ORDINARY_NAME.test(buffer)) return false;
    const nameEnd = skip(NAME, buffer, name);
    let end = isEndTag ? nameEnd : this.#findAttributes(nameEnd);
    const isSelfClosing = !isEndTag && codeAt(buffer, end) === SLASH;
    if (isSelfClosing) end++;
    if (codeAt(buffer, end) !== GREATER_THAN) return false;
    this.index = end;
    if (isEndTag) cbs.onclosetag(name, nameEnd);
    else {
      cbs.onopentagname(name, nameEnd);
      this.#reportAttributes();
      if (isSelfClosing) cbs.onselfclosingtag(end);
      else cbs.onopentagend(end);
    }
    return true;
  }

  /** Finds the attributes that have a value in double quotes or none, and gives where they end. */
  #findAttributes(at: number): number {
    const { buffer } = this;
    for (this.#offsetCount = 0; ;) {
      const name = skip(SPACE, buffer, at);
      at = skip(NAME, buffer, name);
      if (at === name) return at;
      this.#offsets[this.#offsetCount++] = name;
      this.#offsets[this.#offsetCount++] = at;
      if (codeAt(buffer, at) === EQUALS && codeAt(buffer, at + 1) === QUOTE)
        at = Math.max(at, buffer.indexOf('"', at + 2) + 1);
      this.#offsets[this.#offsetCount++] = at;
    }
  }

  #reportAttributes(): void {
    const { cbs } = this;
    for (let i = 0; i < this.#offsetCount; i += 3) {
      const nameEnd = this.#offsets[i + 1];
      const end = this.#offsets[i + 2];
      cbs.onattribname(this.#offsets[i], nameEnd);
      if (end > nameEnd) cbs.onattribdata(nameEnd + 2, end - 1);
      cbs.onattribend(end > nameEnd ? QuoteType.Double : QuoteType.NoValue, end);
    }
  }

  /** Overrides the library's loop. */
  fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  }
}

function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

/** The offset of the first character from `at` on that is not in the set. */
function skip(set: Uint8Array, text: string, at: number): number {
  for (let code; (code = codeAt(text, at)) < set.length && set[code] === 1;) at++;
  return at;
}
