import { convertHtml } from '../../../src/formats/documents/html/convert';
import type { HtmlPage } from '../../../src/research/evaluation/dataFolder';
import { hashText } from '../../../src/text/hash';
import { renderInline } from '../../../src/text/markdown/inline';
import { locateUnits } from '../../../src/text/markup';
import { alignLines } from './alignment';
import { type Line, lineSpans, mark, withMarkup } from '../draft';
import { type Hint, hintsOf } from './hints';
import { keyOf, labelLines } from './pageLabels';

/** One page as each converter gives it, with every line labelled. */
export interface LabelledPage {
  id: string;
  set: string;
  site: string;
  lang: string;
  type: string;
  title: string;
  text: Line[];
  /** By Winnow's own converter, with markup. */
  converted: Line[];
  markdown?: Line[];
}

const NO_HINTS = new Set<Hint>();

export function labelPage(page: HtmlPage, set: string): LabelledPage {
  const title = page.title ?? '';
  const type = page.type ?? (page.gold || !page.title ? 'article' : 'recipe');
  // A real page often names its address, which makes its links absolute. These have lost that tag.
  const hasAddress = page.site && hashText(String(page.id)) % 2 === 0;
  const baseUrl = hasAddress ? `https://${page.site}/` : undefined;
  const { text: converted, markup } = convertHtml(page.html, { baseUrl });
  const convertedLines = converted.split('\n');
  const hints = new Map<string, Set<Hint>[]>();
  locateUnits(markup, lineSpans(convertedLines)).forEach((place, i) => {
    const key = keyOf(show(convertedLines[i]));
    if (!hints.get(key)?.push(hintsOf(place))) hints.set(key, [hintsOf(place)]);
  });

  // A page with no main text may have a verdict on each of its lines.
  const judged = (verdict: 0 | null): string[] =>
    page.text.split('\n').filter((_, i) => page.labels?.[i] === verdict);
  const mainText = page.gold || judged(0).join('\n');
  const unjudged = new Set(judged(null).map(keyOf));

  const label = (text: string, given?: readonly (0 | 1 | null)[] | null): Line[] => {
    const lines = text.split('\n');
    const shown = lines.map(show);
    const aligned = given ? [] : alignLines(shown, mainText);
    const seen = new Map<string, number>();
    const evidence = shown.map((line, i) => {
      const key = keyOf(line);
      const copy = seen.get(key) ?? 0;
      seen.set(key, copy + 1);
      const isMain = (given ? given[i] === 0 : aligned[i]) || (unjudged.has(key) ? null : false);
      const copies = hints.get(key) ?? [NO_HINTS];
      return { text: key ? line : lines[i], key, isMain, hints: copies[copy] ?? copies.at(-1) };
    });
    return labelLines(evidence, title, type).map((each, i) => mark(lines[i], each));
  };
  return {
    id: String(page.id),
    set,
    title,
    site: page.site ?? page.text,
    lang: page.lang ?? 'en',
    type,
    text: label(page.text, page.labels),
    converted: withMarkup(label(converted), markup),
    markdown: page.markdown ? label(page.markdown, page.markdown_labels) : undefined,
  };
}

/** What a reader of the page saw. An item's number is the converter's. */
function show(line: string): string {
  return renderInline(line.replace(/^[\s>]*\d+\\?\. |`/g, '')).text;
}
