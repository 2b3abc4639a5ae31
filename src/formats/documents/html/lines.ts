import type { Context } from './context';
import type { Run } from './inline';

/** Control characters show nothing, and a soft hyphen only at the end of a line. */
const INVISIBLE = /[^\P{Cc}\s]|[\u00ad\ufeff]/gu;
const SPACES = /\s{2,}|[^\S \u202f\u3000]/g;
const WORDS_MEET = /\p{Ll}{3} [\p{Lu}\d]|\d \p{Lu}\p{Ll}/u;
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
    run.followsSpace ||= this.last !== undefined && areSetApart(this.last, run);
    this.#lines.at(-1)!.push(run);
  }
}

/** They touch in the source, but a style sheet parts them: a menu's links, or a label and its value. */
function areSetApart(before: Run, after: Run): boolean {
  const [a, b] = [before.context, after.context];
  if (a.link && b.link && a.link !== b.link) {
    return a.link.address !== b.link.address || a.link.address === '#';
  }
  if (a.element === b.element || a.isCode || a.element.tag !== 'span' || b.element.tag !== 'span') {
    return false;
  }
  const seam = `${before.text.slice(-3)} ${after.text.slice(0, 2)}`;
  return Boolean(a.element.names || b.element.names) && WORDS_MEET.test(seam);
}

function collapse(text: string): string {
  return text.replace(INVISIBLE, '').replace(SPACES, ' ');
}
