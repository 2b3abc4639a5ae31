import { firstIndexWhere } from '../../base/search';
import type { Markup, MarkupElement } from '../../text/markup';
import { isProse, type PageLayout, type PageBlock, type PageLine } from '../../text/page/layout';
import { wordsOf } from '../../text/page/plainText';
import { contains, outside, overlaps, type Span } from '../../text/span';
import { isSiteRoot } from '../documents/html/head';
import { PROFILE_ADDRESS } from './authors';
import { lettersOf, oneLine } from './values';

/** A byline or a date stands within this many characters of Markdown from its title. */
const NEAR_TITLE = { before: 400, after: 2000 };
const LONGEST_LINE = 2000;
const MOST_HEADINGS = 30;
const LEVELS = { top: [1], lower: [2, 3] };
/** The address of a writer's own page. */
const AUTHOR_PAGE = /\/(?:authors?|autor(?:en|es)?|auteurs?|by|contributors?|staff)\/[^)]/;
const ASIDE_NAMES = /comment(?!ary)|related|sidebar|widget(?!-)|recommend|teaser/i;

export interface PageHeading extends Span {
  text: string;
}

/** Finds what a converted page shows in its headings and beside its title. */
export class VisibleText {
  readonly #text: string;
  readonly #markup: readonly Markup[];
  readonly #layout: PageLayout;

  constructor({
    text,
    markup,
    layout,
  }: {
    text: string;
    markup: readonly Markup[];
    layout: PageLayout;
  }) {
    this.#text = text;
    this.#markup = markup;
    this.#layout = layout;
  }

  headings(level: keyof typeof LEVELS): PageHeading[] {
    const levelOf = ({ contentStart, marginEnd }: PageLine): number => contentStart - marginEnd - 1;
    return this.#layout
      .filter(({ kind, lines }) => kind === 'heading' && LEVELS[level].includes(levelOf(lines[0])))
      .slice(0, MOST_HEADINGS)
      .flatMap(({ lines: [line] }) => {
        const text = this.#words(line)?.replace(/ ?¶$| #$/, '');
        return text ? { start: line.start, end: line.end, text } : [];
      });
  }

  /** The first heading's words, if it is a link to the home page, as a site's name usually is. */
  homeLinks(host: string): string[] {
    const line = this.#layout.find(({ kind }) => kind === 'heading')?.lines[0];
    const link = line?.inlines.find(({ kind }) => kind === 'link');
    const target = link ? this.#text.slice(link.innerEnd + 2, link.end - 1) : '';
    const name = isSiteRoot(target) && target.includes(host) && this.#words(line!, link);
    return name ? [name] : [];
  }

  /** The short lines after the title, then those before it, the nearest first. A label is joined to its value. */
  linesNear(title: Span): string[] {
    const { below, above } = this.#around(title);
    const lines = [...below.slice(0, 12), ...above.slice(0, 3)].flatMap(
      (line) => this.#words(line) ?? [],
    );
    return lines
      .map((line, i) => (/(?::|\bby|\bvon)$/i.test(line) ? `${line} ${lines[i + 1] ?? ''}` : line))
      .filter(({ length }) => length <= 150);
  }

  /** The words of the links near the title that lead to a writer's page. */
  authorLinks(title: Span): string[] {
    const { below, above } = this.#around(title);
    return [...below, ...above].flatMap((line) =>
      line.inlines
        .filter(
          ({ kind, innerEnd, end }) =>
            kind === 'link' && AUTHOR_PAGE.test(this.#text.slice(innerEnd, end)),
        )
        .flatMap((link) => this.#words(line, link) ?? []),
    );
  }

  /** The user whose linked name heads the first post of a thread. */
  firstPoster(title: Span): string | undefined {
    for (const line of this.#around(title).below) {
      const words = this.#words(line) ?? '';
      const link = line.inlines.find(({ kind }) => kind === 'link');
      const address = link ? this.#text.slice(link.innerEnd, link.end) : '';
      const user = address.split(PROFILE_ADDRESS).slice(1).join('');
      const name = user && this.#words(line, link);
      // A link such as `/members/list` has neither a user's name nor a user's number.
      const isUser = name && (/[/=]\d+\b/.test(user) || lettersOf(user).includes(lettersOf(name)));
      if (isUser && name.length > 1 && words.startsWith(name)) return name;
      // The names after the post are those of repliers.
      if (/ .* .*[.?!]$/.test(words)) break;
    }
    return undefined;
  }

  /** The visible words of a span that lies within one line. */
  wordsIn(span: Span): string | undefined {
    const line = this.#layout.flatMap(({ lines }) => lines).find((each) => contains(each, span));
    return line && this.#words(line, span);
  }

  /** The text of each element near the title whose class or id matches. Those after it come first. */
  *named(names: RegExp, title: Span): Generator<string> {
    const [from, at, to] = [
      title.start - NEAR_TITLE.before,
      title.end,
      title.end + NEAR_TITLE.after,
    ].map((offset) => this.#firstFrom(offset));
    yield* this.#namedAmong(names, this.#markup.slice(at, to));
    yield* this.#namedAmong(names, this.#markup.slice(from, at));
  }

  *#namedAmong(names: RegExp, stretches: readonly Markup[]): Generator<string> {
    const texts = new Map<MarkupElement, string>();
    stretches.forEach(({ start, end, element }, i) => {
      const holder = element.tag === 'img' ? undefined : nearest(element, names);
      if (!holder) return;
      const gap = i > 0 && /\s/.test(this.#text.slice(stretches[i - 1].end, start)) ? ' ' : '';
      texts.set(holder, (texts.get(holder) ?? '') + gap + this.#text.slice(start, end));
    });
    for (const [holder, text] of texts) {
      const line = isAside(holder) ? undefined : oneLine(text.replace(/\\(?=\W|_)/g, ''));
      if (line) yield line;
    }
  }

  /** The index of the first markup span that starts at or after `offset`. */
  #firstFrom(offset: number): number {
    return firstIndexWhere(this.#markup.length, (i) => this.#markup[i].start >= offset);
  }

  /** The prose lines near the title, each list ordered from the nearest. */
  #around({ start, end }: Span): { below: PageLine[]; above: PageLine[] } {
    const reach = { start: start - NEAR_TITLE.before, end: end + NEAR_TITLE.after };
    const isNear = (block: PageBlock): boolean => isProse(block) && overlaps(block.lines[0], reach);
    const lines = this.#layout.filter(isNear).flatMap((block) => block.lines);
    return {
      below: lines.filter((line) => line.start >= end),
      above: lines.filter((line) => line.end <= start).reverse(),
    };
  }

  #words(line: PageLine, part: Span = line): string | undefined {
    if (part.end - part.start > LONGEST_LINE) return undefined;
    const cuts = outside([line], [part]).map(({ start, end }) => ({ start, end, newText: '' }));
    return oneLine(wordsOf(this.#text, line, cuts, false));
  }
}

/**
 * The first of the element, its parent and its grandparent to match. Classes further up describe
 * the whole article.
 */
function nearest(element: MarkupElement, names: RegExp): MarkupElement | undefined {
  return [element, element.parent, element.parent?.parent].find(
    (each) => each && each.names.length < 120 && names.test(each.names),
  );
}

function isAside(element: MarkupElement): boolean {
  let each: MarkupElement | undefined = element;
  for (let i = 0; each && i < 5; i++, each = each.parent) {
    if (each.tag === 'nav' || (each.names.length < 60 && ASIDE_NAMES.test(each.names))) return true;
  }
  return false;
}
