import { renderPlainText } from '../../text/page/plainText';
import { planRemoval } from '../../text/removal';
import { meanOfKnown } from '../measures/removal';
import { wordsOf } from '../measures/shingles';
import type { HtmlPage } from './dataFolder';
import { accuracy, isArticle } from './evaluatePages';
import { languageGroups } from './languages';
import { cleanAll, type FindNoise, type Measurement } from './measurement';
import type { EvaluationPlan } from './plan';

/**
 * Measures articles cleaned from their HTML, as `clean --to text` does it, and from their plain
 * text.
 */
export async function* evaluateHtml(
  set: string,
  all: readonly HtmlPage[],
  findNoise: FindNoise,
  { baselines, brief }: Pick<EvaluationPlan, 'baselines' | 'brief'>,
): AsyncGenerator<Measurement> {
  const { convertHtml } = await import('../../formats/documents/html/convert');
  // Pages with marked passages instead of gold text are measured whatever their type.
  const articles = all.filter((page) => !page.gold || isArticle(page));
  for (const { suffix, pages } of languageGroups(articles)) {
    const others = baselines.map((each) => [`by ${each.name}`, each.keptOf(set, pages)] as const);
    const converted = pages.map(({ html }) => convertHtml(html));
    const markdown = converted.map(({ text }) => text);
    const reports = await findNoise(
      markdown,
      'markdown',
      converted.map(({ markup, layout }) => ({ markup, layout })),
    );
    const cleaned = converted.map(({ text, layout }, i) =>
      renderPlainText(text, layout, planRemoval(text, reports[i].findings, 'markdown', layout)),
    );
    const texts = pages.map(({ text }) => text);
    const outputs = [
      ['from HTML', cleaned],
      ['from plain text', brief ? undefined : await cleanAll(findNoise, texts)],
      ...others,
      ['converted, keep all', converted.map(({ text, layout }) => renderPlainText(text, layout))],
    ] as const;
    const measure = pages.every(({ gold }) => gold) ? accuracy : passages;
    for (const [route, kept] of outputs) {
      if (kept) yield measure(`${set} ${route}${suffix}`, pages, kept);
    }
  }
}

/**
 * Measures pages that have marked passages instead of gold text. A passage that is not in the
 * page's plain text is ignored.
 */
function passages(name: string, pages: readonly HtmlPage[], kept: readonly string[]): Measurement {
  const plain = (text: string): string => ` ${wordsOf(text).join(' ')} `;
  const surviving = (field: 'with' | 'without'): number[] =>
    pages.flatMap((page, i) => {
      const [before, after] = [page.text, kept[i]].map(plain);
      const present = (page[field] ?? []).map(plain).filter((words) => before.includes(words));
      return present.map((words) => Number(after.includes(words)));
    });
  const noiseKept = meanOfKnown(surviving('without'));
  const figures = {
    contentKept: meanOfKnown(surviving('with')),
    noiseRemoved: noiseKept === undefined ? undefined : 1 - noiseKept,
  };
  return { table: 'Marked passages', name, n: pages.length, figures };
}
