import { maxBy, uniq } from 'es-toolkit';
import type { SiteNames } from './siteNames';
import { lettersOf } from './values';
import type { PageHeading, VisibleText } from './visible';

/** Separates a page's title from the name of its site or section. */
const SEPARATOR = / (?:[-–—|·•»«›/~]|::|--) |[|｜]|(?<=[^\0-\x7f])[_](?=[^\0-\x7f])/g;
/** The least similarity to a declared title, for an `h1` and for a lower heading. */
const LEAST_LIKENESS = { top: 0.35, lower: 0.85 };

export interface Title {
  text?: string;
  /** The heading that the byline should be near. */
  heading?: PageHeading;
}

/**
 * Picks the visible heading that best matches a declared title. Neither is enough alone: declared
 * titles are often reworded for search engines, and the first `h1` is often the site's name.
 */
export function chooseTitle(
  declared: readonly string[],
  visible: VisibleText,
  site: SiteNames,
): Title {
  const titles = declared.filter((text) => !site.is(text)).map((text) => withoutSite(text, site));
  const forms = uniq(
    titles.flatMap((text) => [
      text,
      text.split(SEPARATOR)[0],
      maxBy(text.split(SEPARATOR), ({ length }) => length)!,
    ]),
  ).map(pairsOf);
  const match = (
    headings: PageHeading[],
    least: number,
  ): (PageHeading & { score: number }) | undefined => {
    const scored = headings.map((heading) => {
      const pairs = pairsOf(heading.text);
      return { ...heading, score: Math.max(0, ...forms.map((form) => likeness(form, pairs))) };
    });
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= least ? best : undefined;
  };
  const headingsOf = (level: 'top' | 'lower'): PageHeading[] =>
    visible.headings(level).filter(({ text }) => !site.is(text));
  const tops = headingsOf('top');
  let heading: PageHeading | undefined = match(tops, LEAST_LIKENESS.lower);
  heading ??= match(headingsOf('lower'), LEAST_LIKENESS.lower) ?? match(tops, LEAST_LIKENESS.top);
  if (!heading)
    return { text: titles.at(0) ?? tops.at(0)?.text ?? declared.at(0), heading: tops.at(-1) };
  // A heading may also hold a kicker, a badge or a button.
  const { text } = heading;
  const isCore = (title: string): boolean =>
    text.includes(title) && title.length > 0.7 * text.length;
  const core = maxBy(titles.filter(isCore), ({ length }) => length);
  return { text: core ?? text, heading };
}

function withoutSite(title: string, site: SiteNames): string {
  const marks = [...title.matchAll(SEPARATOR)];
  const closing = marks.findLast(({ 0: mark, index }, i) =>
    site.isIn(title.slice(index + mark.length, marks.at(i + 1)?.index)),
  );
  if (closing?.index) return title.slice(0, closing.index).trim();
  const [first] = marks;
  if (first && site.isIn(title.slice(0, first.index)))
    return title.slice(first.index + first[0].length).trim() || title;
  // Split at bars only, since a dash may belong to the title.
  const parts = title.split(/[|｜]/).map((part) => part.trim());
  return parts.find(({ length }) => length * (parts.length + 1) >= title.length) ?? title;
}

/** Character bigrams. Words would not do, as Chinese and Japanese have no spaces. */
function pairsOf(text: string): Set<number> {
  const letters = lettersOf(text);
  const pairs = new Set<number>();
  for (let i = 1; i < letters.length; i++)
    pairs.add((letters.charCodeAt(i - 1) << 14) ^ letters.charCodeAt(i));
  return pairs;
}

/** Dice's coefficient. */
function likeness(a: Set<number>, b: Set<number>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
