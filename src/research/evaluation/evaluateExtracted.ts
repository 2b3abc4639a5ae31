import { countLines, lineFigures } from '../measures/lines';
import type { ExtractedArticle } from './dataFolder';
import { offTopicShare } from './evaluateProse';
import { languageGroups } from './languages';
import type { FindNoise, Measurement } from './measurement';

/** Measures cleaning against line labels, on articles that an extractor has already processed. */
export async function* evaluateExtracted(
  set: string,
  articles: readonly ExtractedArticle[],
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  if (articles.length === 0) return;
  const texts = articles.map(({ text }) => text);
  const reports = await findNoise(texts, 'text');
  const counted = articles.map(({ text, labels, lang }, i) => ({
    lang,
    ...countLines(text, labels, reports[i].findings),
  }));
  const row = (name: string, pages: typeof counted): Measurement => ({
    table: 'Extracted articles',
    name,
    n: pages.length,
    figures: lineFigures(pages),
  });
  yield row(set, counted);
  const groups = languageGroups(counted);
  for (const { suffix, pages } of groups.length > 1 ? groups : [])
    yield row(`${set}${suffix || ', English'}`, pages);
  yield offTopicShare(set, reports);
}
