// Samples of web crawls and news feeds, unlabelled, as their extractors left them.
// Most are from DCLM (Li et al. 2024) by way of WebOrganizer (Wettig et al. 2025), and from
// FineWeb and FineWeb-2 (Penedo et al. 2024, 2025).
import { get } from 'es-toolkit/compat';
import picomatch from 'picomatch';
import { identifyLanguage } from '../../../src/scoring/language/identify';
import { type Article, readArticles, readMany, sampleBySite, toRow } from './articles';
import type { Clones, Gathered, Pinned } from './clones';
import catalogue from './crawls.json';

interface Crawl extends Pinned {
  /** A `.jsonl` file holds a record a line; any other is a JSON list of records. */
  paths: string[];
  /** Where a record keeps each value, such as `metadata.url`. */
  fields: { text: string; url: string; lang?: string };
  /** With neither this nor a field, the language is guessed. */
  lang?: string;
}

const MOST_A_SITE = 4;
/** A text that was decoded wrongly, or that its sample cut short. */
const DAMAGED = /\uFFFD|\.\.\. \(truncated\)$/;

export function gather(clones: Clones): Gathered {
  const known = new Set(readArticles(clones).map(({ id }) => id));
  const rows = catalogue.crawls
    .flatMap((crawl) => readCrawl(clones, crawl))
    .map(toRow)
    .filter(({ id, site }) => !known.has(id) && !isDevSite(site))
    .filter(({ lang, text }) => lang.length === 2 && text.includes('\n') && !DAMAGED.test(text));
  return { 'extracted/crawled.train': sampleBySite(rows, MOST_A_SITE) };
}

function isDevSite(site: string): boolean {
  const dotted = `.${site}`;
  return catalogue.devSites.some((devSite) => dotted.endsWith(`.${devSite}`));
}

function readCrawl(clones: Clones, crawl: Crawl): Article[] {
  const isListed = picomatch(crawl.paths);
  const paths = clones.paths(crawl).filter((path) => isListed(path));
  const { fields } = crawl;
  return readMany(clones, crawl, paths)
    .flatMap((file, i) => (paths[i].endsWith('.jsonl') ? file.trim().split('\n') : file))
    .flatMap((json): unknown => JSON.parse(json))
    .map((record) => {
      const read = (field: string): string => (get(record, field) as string | null) ?? '';
      const text = read(fields.text);
      const lang = crawl.lang ?? (fields.lang ? read(fields.lang) : identifyLanguage(text));
      return { url: read(fields.url), lang, text };
    });
}
