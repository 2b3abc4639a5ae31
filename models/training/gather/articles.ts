// News and blog articles of many sites, unlabelled, as newspaper3k left them.
// They were collected for FakeNewsNet (Shu et al. 2018), FakeHealth (Dai et al. 2020) and
// SemEval-2022 Task 8 (Chen et al. 2022).
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { groupBy, sortBy, uniqBy } from 'es-toolkit';
import picomatch from 'picomatch';
import catalogue from './articles.json';
import type { Clones, Gathered, Pinned } from './clones';

export interface Article {
  url: string;
  lang: string;
  text: string;
}

type ArticleRow = Record<'id' | 'site' | 'lang' | 'text', string>;
type Row = Record<string, string>;

const MOST_A_SITE = 6;
const SHORTEST = 60;
const LONGEST = 12_000;
const ARCHIVE = /^(?:https?:\/\/)?web\.archive\.org\/web\/[^/]+\//;
const HOST = /^(?:https?:\/+)?(?:www\d*\.)?([a-z\d-]+(?:\.[a-z\d-]+)+)/;

export function gather(clones: Clones): Gathered {
  return { 'extracted/articles.train': readArticles(clones) };
}

export function readArticles(clones: Clones): ArticleRow[] {
  const devSites = new Set<string>(catalogue.devSites);
  const rows = [...readSaved(clones), ...readPairs(clones)]
    .map(toRow)
    .filter(({ site }) => !devSites.has(site));
  return sampleBySite(rows, MOST_A_SITE);
}

/** Up to `most` distinct rows of each site, among those of a usable length. */
export function sampleBySite(rows: ArticleRow[], most: number): ArticleRow[] {
  const usable = rows.filter(
    ({ site, text }) => site && text.length >= SHORTEST && text.length <= LONGEST,
  );
  const distinct = uniqBy(
    uniqBy(usable, ({ id }) => id),
    ({ text }) => text,
  );
  const sites = Object.values(groupBy(sortBy(distinct, ['id']), ({ site }) => site));
  return sites.flatMap((site) => site.slice(0, most));
}

export function toRow({ url, lang, text }: Article): ArticleRow {
  const address = url.trim().toLowerCase().replace(ARCHIVE, '');
  return {
    id: `gathered-${createHash('sha256').update(address).digest('hex').slice(0, 12)}`,
    site: HOST.exec(address)?.[1] ?? '',
    lang,
    text: text.replace(/\r\n?/g, '\n').trim(),
  };
}

/** Articles that were saved one to a file. */
function readSaved(clones: Clones): Article[] {
  return catalogue.saved.flatMap((source) => {
    const isArticle = picomatch(source.paths);
    const paths = clones.paths(source).filter((path) => isArticle(path));
    return readMany(clones, source, paths).map((file) => {
      const { url, text } = JSON.parse(file) as Partial<Article>;
      return { url: url ?? '', lang: source.lang, text: text ?? '' };
    });
  });
}

/** Tables of two articles a row, whose addresses are in the task's own table. */
function readPairs(clones: Clones): Article[] {
  const readTable = (source: Pinned & { path: string }): Row[] =>
    parse<Row>(clones.read(source, source.path), { columns: true });
  const links = readTable(catalogue.links);
  const spanish = links.filter((link) => link.url1_lang === 'es');
  return catalogue.pairs
    .flatMap(readTable)
    .filter((pair) => pair.text_1)
    .flatMap((pair) => {
      // The Spanish table numbers only its own rows.
      const link = 'ligne' in pair ? links[Number(pair.ligne)] : spanish[Number(pair[''])];
      return [1, 2].map((n) => ({
        url: link[`link${n}`],
        lang: link[`url${n}_lang`],
        text: pair[`text_${n}`],
      }));
    });
}

/** Starting git for each of thousands of files would take a minute. */
export function readMany(
  clones: Clones,
  { repository, commit }: Pinned,
  paths: string[],
): string[] {
  const command = ['-C', join(clones.folder, repository), 'cat-file', '--batch=%(objectsize)'];
  const input = paths.map((path) => `${commit}:${path}\n`).join('');
  const bytes = execFileSync('git', command, { input, maxBuffer: 2 ** 29 });
  let next = 0;
  return paths.map(() => {
    const start = bytes.indexOf('\n', next) + 1;
    const end = start + Number(bytes.toString('utf8', next, start));
    next = end + 1;
    return bytes.toString('utf8', start, end);
  });
}
