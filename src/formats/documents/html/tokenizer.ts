import { QuoteType, Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

/** The private members that are used here, for which the library's version is pinned. */
interface Internals extends Pick<Tokenizer, 'write' | 'end'> {
  buffer: string;
  index: number;
  cbs: TokenizerCallbacks;
  stateInTagName(code: number): void;
  stateInClosingTagName(code: number): void;
  stateBeforeAttributeName(code: number): void;
}

const NAME = /[\w-]*/y;
const PLAIN_ATTRIBUTE = / [\w-]+="/y;

const Base = Tokenizer as unknown as new (
  options: ConstructorParameters<typeof Tokenizer>[0],
  callbacks: TokenizerCallbacks,
) => Internals;

/**
 * The library steps through a page by the character. This jumps over scripts, styles, names and
 * ordinary attributes, and leaves it the rest. It takes the page whole, and decodes no entities.
 */
export class SkippingTokenizer extends Base {
  constructor(callbacks: TokenizerCallbacks, recognizeSelfClosing: boolean) {
    super({ decodeEntities: false, recognizeSelfClosing }, callbacks);
  }

  /**
   * Continues tokenizing at `offset`. Call it only from the callback for the end of a start tag.
   */
  skipTo(offset: number): void {
    this.index = offset - 1;
  }

  override stateInTagName(): void {
    super.stateInTagName(this.#skipName());
  }

  override stateInClosingTagName(): void {
    super.stateInClosingTagName(this.#skipName());
  }

  override stateBeforeAttributeName(): void {
    const { buffer, cbs } = this;
    for (;;) {
      PLAIN_ATTRIBUTE.lastIndex = this.index;
      if (!PLAIN_ATTRIBUTE.test(buffer)) break;
      const start = PLAIN_ATTRIBUTE.lastIndex;
      const end = buffer.indexOf('"', start);
      if (end < 0 || end === buffer.length - 1) break;
      cbs.onattribname(this.index + 1, start - 2);
      cbs.onattribdata(start, end);
      cbs.onattribend(QuoteType.Double, end + 1);
      this.index = end + 1;
    }
    super.stateBeforeAttributeName(buffer.charCodeAt(this.index));
  }

  /** Gives the character that it stops at. */
  #skipName(): number {
    NAME.lastIndex = this.index;
    NAME.test(this.buffer);
    this.index = Math.min(NAME.lastIndex, this.buffer.length - 1);
    return this.buffer.charCodeAt(this.index);
  }

  /** Overrides the library's loop. */
  fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  }
}
