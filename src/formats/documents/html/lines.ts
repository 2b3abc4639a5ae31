import type { Context } from './context';
import { attribute, classOf } from './elements';
import type { InlineRun } from './inline';
import { Look } from './looks';

/** Control characters show nothing, and a soft hyphen only at the end of a line. */
const INVISIBLE = /[^\P{Cc}\s]|[\u00ad\ufeff]/gu;
const SPACES = /\s{2,}|[^\S \u202f\u3000]/g;
/** A quick test for text that may need `INVISIBLE` or `SPACES` replaced. */
const UNTIDY = /[^ -~\u00ae-\u167f\u2010-\u2027\u2030-\u205e\u3001-\ufefe]| {2}/;
const ONLY_JOINERS = /^[\s\u200b-\u200f\u2060]*$/;
const WORD = /[\p{L}\p{N}]/u;
/**
 * Matches the end of one text, a space and the start of the next, if they look like separate words
 * that only CSS kept apart.
 */
const WORDS_MEET =
  /\p{Ll}{3} [\p{Lu}\d]|\d \p{Lu}\p{Ll}|\p{L}{2}[:,] [\p{L}\d]|\p{Ll}{2}[.!?] \p{Lu}|\p{Lu}{2} \p{Lu}\p{Ll}|\p{Ll}{3} \(\p{Lu}|^: \p{Lu}/u;
const FIELDS_MEET = /.[\p{Ll}\p{Lu}\d] [\p{Ll}\p{Lu}\d]/u;
const DATE_MEETS_TIME = /^\d{4} \d\d?:\d\d/;
/** A class name that describes content, such as `author`, and not just styling. */
const FIELD_NAME =
  /^(?!.*(?:bold|italic|colou?r|font|style|highlight|caps|textrun|char|letter))(?=.*[a-z]{4})/i;
const STYLED = /^(?:span|time|small|cite|a)$/;
/** Longer hidden text is kept, as it is usually the rest of a paragraph behind "Read more". */
const LONGEST_UNSEEN = 80;
const LONGEST_BUTTON = 30;
const POP_UP = /tip|pop|hover|note/i;

/** Gathers the runs of one block, with its whitespace collapsed as a browser shows it. */
export class Lines {
  #lines: InlineRun[][] = [];
  #line: InlineRun[] = [];
  #isSpaceDue = false;
  #isAtEdgeOfBox = false;
  #hasAsides = false;

  get last(): InlineRun | undefined {
    return this.#line.at(-1);
  }

  get isEmpty(): boolean {
    return this.#line.length === 0 && this.#lines.length === 0;
  }

  /** The last few characters of the line so far. */
  get ending(): string {
    return this.#isSpaceDue
      ? ' '
      : this.#line
          .slice(-2)
          .map(({ text, followsSpace }) => (followsSpace ? ' ' : '') + text.slice(-12))
          .join('');
  }

  text(written: string, context: Context): void {
    const words = written.trim();
    if (words === '') return this.space();
    const text = UNTIDY.test(words) ? collapse(words) : words;
    if (words[0] !== written[0] && written[0] !== '\ufeff') this.space();
    if (text !== '') this.add(text, context, 'words');
    if (words.length < written.length && /[^\S\ufeff]/.test(written[written.length - 1]))
      this.space();
  }

  add(text: string, context: Context, kind: InlineRun['kind'], address?: string): void {
    const run = { kind, text, context, address, followsSpace: this.#isSpaceDue };
    const { last } = this;
    if (last && !run.followsSpace && kind !== 'footnote')
      run.followsSpace = (this.#isAtEdgeOfBox && areWords(last, run)) || areSetApart(last, run);
    this.#line.push(run);
    this.#isSpaceDue = this.#isAtEdgeOfBox = false;
    this.#hasAsides ||= context.aside !== undefined;
  }

  image(description: string, address: string, context: Context): void {
    this.add(collapse(description), context, 'image', address);
  }

  space(): void {
    this.#isSpaceDue = true;
  }

  /** Marks the edge of an inline box, where a space is added if two words would otherwise touch. */
  edgeOfBox(): void {
    this.#isAtEdgeOfBox = true;
  }

  dropLast(): void {
    this.#isSpaceDue ||= this.#line.pop()!.followsSpace;
  }

  break(): void {
    if (this.#line.some(shows)) this.#lines.push(this.#line);
    this.#line = [];
  }

  /**
   * Returns the lines that show something, and starts afresh. `asides` are the labels of buttons and
   * the pop-ups that were taken out of their sentences.
   */
  take(): { lines: InlineRun[][]; asides: InlineRun[][] } {
    this.break();
    const asides: InlineRun[][] = [];
    const lines = this.#hasAsides
      ? this.#lines.map((line) => withoutAsides(line, asides))
      : this.#lines;
    this.#lines = [];
    this.#hasAsides = false;
    return { lines, asides };
  }
}

function collapse(text: string): string {
  return text.replace(INVISIBLE, '').replace(SPACES, ' ').trim();
}

function shows({ kind, text }: InlineRun): boolean {
  return kind !== 'words' || !ONLY_JOINERS.test(text);
}

function areWords(before: InlineRun, after: InlineRun): boolean {
  return !/[([$£€#@“‘/-]$/.test(before.text) && !/^[.,;:!?)\]%”’/-]/.test(after.text);
}

/**
 * Whether two runs that touch in the HTML are probably shown apart, like a menu's links or a label
 * and its value.
 */
function areSetApart(before: InlineRun, after: InlineRun): boolean {
  const [a, b] = [before.context, after.context];
  if (a.link && b.link && a.link !== b.link) {
    return a.link.address !== b.link.address || a.link.address.endsWith('#');
  }
  if (
    a.element === b.element ||
    a.isCode ||
    b.isCode ||
    before.kind !== 'words' ||
    after.kind !== 'words'
  )
    return false;
  if (DATE_MEETS_TIME.test(`${before.text.slice(-4)} ${after.text.slice(0, 5)}`)) return true;
  const [isStyledBefore, isStyledAfter] = [a.element, b.element].map(
    ({ tag, names }) => STYLED.test(tag) && (names !== '' || tag === 'time' || tag === 'cite'),
  );
  if (!isStyledBefore && !isStyledAfter) return false;
  const seam = `${before.text.slice(-3)} ${after.text.slice(0, 2)}`;
  if (WORDS_MEET.test(seam)) return true;
  if (!isStyledBefore || !isStyledAfter) return false;
  if (a.element.parent !== b.element.parent && !/^\d/.test(after.text)) return false;
  // Rich-text editors split words across spans with generated classes, so only meaningful class
  // names count as separate fields.
  const areFields =
    a.element.names !== b.element.names &&
    [a, b].every(({ element }) => element.tag === 'time' || FIELD_NAME.test(element.names));
  return areFields && FIELDS_MEET.test(seam);
}

/**
 * Takes buttons and hidden text out of a line. A line with nothing else is kept, as it is a menu
 * for the detector to judge.
 */
function withoutAsides(line: InlineRun[], asides: InlineRun[][]): InlineRun[] {
  if (
    !line.some(({ kind, text, context }) => !context.aside && kind !== 'image' && WORD.test(text))
  )
    return line;
  const kept: InlineRun[] = [];
  let isAfterGap = false;
  for (let start = 0, end = 1; start < line.length; start = end++) {
    const { aside } = line[start].context;
    while (aside && line[end]?.context.aside === aside) end++;
    const runs = line.slice(start, end);
    const outcome = aside ? outcomeOf(runs, kept.at(-1), line[end]) : 'stays';
    if (outcome === 'stays') {
      if (isAfterGap && kept.length > 0) runs[0].followsSpace ||= WORD.test(runs[0].text[0] ?? '');
      for (const run of runs) kept.push(run);
    } else if (outcome === 'moves') asides.push(runs);
    isAfterGap = outcome !== 'stays';
  }
  return kept;
}

function outcomeOf(
  runs: readonly InlineRun[],
  before?: InlineRun,
  after?: InlineRun,
): 'stays' | 'moves' | 'goes' {
  const aside = runs[0].context.aside!;
  const text = runs.map((run) => run.text).join(' ');
  // CSS draws a fraction's bar, or breaks a headline at its colon, but the text needs the sign.
  if (runs.some(({ kind }) => kind !== 'words') || /^[/⁄+−.:]$/.test(text)) return 'stays';
  if (aside.looks & Look.Unseen) {
    // Some pages give this role to the term that has the tooltip, so its words are not deleted.
    const isTooltip = attribute(aside, 'role') === 'tooltip';
    if (isTooltip && !(aside.looks & Look.Hidden)) return 'moves';
    if (text.length <= LONGEST_UNSEEN) return 'goes';
    return isTooltip || POP_UP.test(classOf(aside)) ? 'moves' : 'stays';
  }
  const isInSentence =
    before &&
    after &&
    !after.context.aside &&
    !/[.!?]$/.test(before.text) &&
    /^[\p{Ll}\p{P}]/u.test(after.text);
  const opensSentence = !before && after && /^\p{Ll}/u.test(after.text);
  return isInSentence || opensSentence || text.length > LONGEST_BUTTON ? 'stays' : 'moves';
}
