import type { Context } from './context';
import type { Run } from './inline';

/** Control characters show nothing, and a soft hyphen only at the end of a line. */
const INVISIBLE = /(?!\s)[\p{Cc}\u00ad]|\ufeff/gu;
const SPACES = /\s{2,}|[^\S \u202f\u3000]/g;
const ONLY_JOINERS = /^[\s\u200b-\u200f\u2060]*$/;

/** Gathers the runs of one block, with its whitespace collapsed as a browser shows it. */
export class Lines {
  #lines: Run[][] = [[]];
  #isSpaceDue = false;

  get last(): Run | undefined {
    return this.#lines.at(-1)!.at(-1);
  }

  /** What the next text would touch. */
  get lastCharacter(): string {
    return this.#isSpaceDue ? ' ' : (this.last?.text.at(-1) ?? '');
  }

  text(written: string, context: Context): void {
    const text = collapse(written);
    const words = text.trim();
    if (/^\s/.test(text)) this.space();
    if (words === '') return;
    this.#push({ text: words, context, followsSpace: this.#isSpaceDue });
    this.#isSpaceDue = /\s/.test(text.at(-1)!);
  }

  image(description: string, image: string, context: Context): void {
    // A lazy image is often followed by itself, in a `noscript`.
    if (this.last?.image === image && context.element.isHidden) return;
    const text = collapse(description).trim();
    this.#push({ text, image, context, followsSpace: this.#isSpaceDue });
    this.#isSpaceDue = false;
  }

  space(): void {
    this.#isSpaceDue = true;
  }

  break(): void {
    this.#lines.push([]);
  }

  /** Returns the lines that show something, and starts afresh. */
  take(): Run[][] {
    const lines = this.#lines;
    this.#lines = [[]];
    const shows = ({ text, image }: Run): boolean =>
      image !== undefined || !ONLY_JOINERS.test(text);
    return lines.filter((line) => line.some(shows));
  }

  #push(run: Run): void {
    // Links that touch are set apart by a style sheet, as in a menu.
    const [before, link] = [this.last?.context.link, run.context.link];
    if (before && link && before !== link) run.followsSpace = true;
    this.#lines.at(-1)!.push(run);
  }
}

function collapse(text: string): string {
  return text.replace(INVISIBLE, '').replace(SPACES, ' ');
}
