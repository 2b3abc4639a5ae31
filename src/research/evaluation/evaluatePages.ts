import { sumBy } from 'es-toolkit';
import { isUnsupportedLanguage } from '../../scoring/findings';
import { stripLinkTargets } from '../../text/markdown/inline';
import { removeSpans } from '../../text/removal';
import { collapseWhitespace } from '../../text/span';
import { ratio, visibleLength } from '../measures/removal';
import { averagePages, goldLost, scorePage } from '../measures/shingles';
import type { GoldPage } from './dataFolder';
import { isEnglish } from './languages';
import { hardWrap, joinLines } from './layouts';
import { cleanAll, type FindNoise, type Measurement, safetyRow } from './measurement';

const WRAP_WIDTH = 72;
/** Page types with many short parts, where a detector trained on articles may remove too much. */
const FRAGMENTED_TYPES = ['forum', 'listing', 'product'];

export const isArticle = (page: GoldPage): boolean => (page.type ?? 'article') === 'article';
export const isEnglishArticle = (page: GoldPage): boolean => isEnglish(page) && isArticle(page);
const textsOf = (pages: readonly GoldPage[]): string[] => pages.map((page) => page.text);

/**
 * Measures plain-text articles against the baselines, how many titles survive, and how much a
 * second cleaning removes.
 */
export async function* evaluateArticles(
  set: string,
  all: readonly GoldPage[],
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const pages = all.filter(isEnglishArticle);
  if (pages.length === 0) return;
  const cleaned = await cleanAll(findNoise, textsOf(pages));
  yield accuracy(`${set} articles`, pages, cleaned);
  yield accuracy(`${set} articles, keep all`, pages, textsOf(pages));
  yield accuracy(`${set} articles, C4 rules`, pages, textsOf(pages).map(applyC4Rules));

  const hasTitleLine = (text: string, { title }: GoldPage): boolean =>
    !!title &&
    text.split('\n').some((line) => collapseWhitespace(line) === collapseWhitespace(title));
  const titled = pages.filter((page) => hasTitleLine(page.text, page)).length;
  const surviving = pages.filter(
    (page, i) => hasTitleLine(page.text, page) && hasTitleLine(cleaned[i], page),
  ).length;
  if (titled) yield safetyRow(`${set} titles that survive`, titled, surviving / titled);

  const twice = await cleanAll(findNoise, cleaned);
  const [before, after] = [cleaned, twice].map((texts) => sumBy(texts, visibleLength));
  yield safetyRow(
    `${set} removed by a second cleaning`,
    pages.length,
    ratio(before - after, before),
  );
}

/**
 * Measures the same articles in other layouts: Markdown, hard-wrapped, on one line, and already
 * extracted.
 */
export async function* evaluateLayouts(
  set: string,
  all: readonly GoldPage[],
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const pages = all.filter(isEnglishArticle);
  if (pages.length === 0) return;
  const inMarkdown = pages.filter((page) => typeof page.markdown === 'string');
  if (inMarkdown.length > 0) {
    const cleaned = await cleanAll(
      findNoise,
      inMarkdown.map((page) => page.markdown!),
      'markdown',
    );
    yield accuracy(`${set} as Markdown`, inMarkdown, cleaned.map(stripLinkTargets));
  }
  const wrapped = textsOf(pages).map((text) => hardWrap(text, WRAP_WIDTH));
  yield accuracy(`${set} hard-wrapped`, pages, await cleanAll(findNoise, wrapped));
  yield accuracy(
    `${set} as one line`,
    pages,
    await cleanAll(findNoise, textsOf(pages).map(joinLines)),
  );
  const extracted = pages.filter((page) => typeof page.extracted === 'string');
  if (extracted.length > 0) {
    const texts = extracted.map((page) => page.extracted!);
    yield accuracy(`${set} extracted`, extracted, texts);
    yield accuracy(`${set} extracted, then cleaned`, extracted, await cleanAll(findNoise, texts));
  }
}

/** Pages that are not articles, or not English. */
export async function* evaluateOtherPages(
  set: string,
  all: readonly GoldPage[],
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const others = all.filter((page) => isEnglish(page) && !isArticle(page));
  const losses = new Map<string, number[]>();
  for (const type of new Set(others.map((page) => page.type!).sort())) {
    const pages = others.filter((page) => page.type === type);
    const cleaned = await cleanAll(findNoise, textsOf(pages));
    losses.set(
      type,
      pages.map(({ text, gold }, i) => goldLost(cleaned[i], text, gold)),
    );
    yield accuracy(`${set} ${type}`, pages, cleaned);
    yield accuracy(`${set} ${type}, keep all`, pages, textsOf(pages));
  }
  for (const [type, lost] of losses) yield damage(`${set} ${type} pages`, lost);
  const fragmented = FRAGMENTED_TYPES.flatMap((type) => losses.get(type) ?? []);
  if (fragmented.length > 0) yield damage(`${set} forum, listing and product pages`, fragmented);
  const foreign = all.filter((page) => !isEnglish(page));
  if (foreign.length === 0) return;
  const reports = await findNoise(textsOf(foreign), 'text');
  const noticed = reports.filter(isUnsupportedLanguage);
  const cleaned = foreign.map((page, i) => removeSpans(page.text, reports[i].findings, 'text'));
  yield accuracy(`${set}, not English`, foreign, cleaned);
  yield accuracy(`${set}, not English, keep all`, foreign, textsOf(foreign));
  yield safetyRow(`${set} with a language notice`, foreign.length, noticed.length / foreign.length);
}

export function accuracy(
  name: string,
  pages: readonly GoldPage[],
  kept: readonly string[],
): Measurement {
  const figures = averagePages(pages.map((page, i) => scorePage(kept[i], page.gold)));
  return { table: 'Pages', name, n: pages.length, figures: { ...figures } };
}

function damage(name: string, losses: readonly number[]): Measurement {
  const over = (limit: number): number | undefined =>
    ratio(losses.filter((lost) => lost > limit).length, losses.length);
  const figures = { overTenth: over(0.1), overHalf: over(0.5) };
  return { table: 'Pages that lose content', name, n: losses.length, figures };
}

/** The line rules of Raffel et al. 2020: end punctuation, five words, no mention of JavaScript or policies. */
function applyC4Rules(text: string): string {
  const banned = /javascript|terms of use|privacy policy|cookie policy|uses? (?:of )?cookies/i;
  const keeps = (line: string): boolean =>
    /[.!?"]$/.test(line) && line.split(/\s+/).length >= 5 && !banned.test(line);
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(keeps)
    .join('\n');
}
