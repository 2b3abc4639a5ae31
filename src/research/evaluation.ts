import type { DataFolder } from './dataFolder';
import { evaluateCases } from './evaluateCases';
import { evaluateArticles, evaluateLayouts, evaluateOtherPages } from './evaluatePages';
import { evaluateFalseAlarms, evaluateInjection } from './evaluateProse';
import { readNoisePools } from './noisePools';
import type { Judge, Measurement } from './judge';
import { Random } from './random';

export const PARTS = ['articles', 'layouts', 'other-pages', 'clean', 'injected', 'cases'] as const;
export type Part = (typeof PARTS)[number];

export interface EvaluationPlan {
  data: DataFolder;
  casesFolder?: string;
  parts: readonly Part[];
  /** The most documents to take from a set. */
  limit: number;
}

const INJECTED_DOCUMENTS_A_SET = 40;
const PAGE_PARTS = {
  articles: evaluateArticles,
  layouts: evaluateLayouts,
  'other-pages': evaluateOtherPages,
};

export async function* evaluate(
  { data, casesFolder, parts, limit }: EvaluationPlan,
  judge: Judge,
): AsyncGenerator<Measurement> {
  const draw = <T>(items: T[], most = limit): T[] =>
    new Random('sample').sample(items, Math.min(most, limit));
  const cleanTexts = (set: string, most?: number): string[] =>
    draw(data.clean(set), most).map(({ text }) => text);

  for (const [part, evaluatePart] of Object.entries(PAGE_PARTS)) {
    if (!parts.includes(part as Part)) continue;
    for (const set of data.sets('pages')) yield* evaluatePart(set, draw(data.pages(set)), judge);
  }
  if (parts.includes('clean')) {
    for (const set of data.sets('clean'))
      yield await evaluateFalseAlarms(set, cleanTexts(set), judge);
  }
  if (parts.includes('injected')) {
    // C4 is where the random sentences come from.
    const hosts = data.sets('clean').filter((set) => set !== 'c4');
    const texts = hosts.flatMap((set) => cleanTexts(set, INJECTED_DOCUMENTS_A_SET));
    yield* evaluateInjection(texts, readNoisePools(data), judge);
  }
  if (parts.includes('cases') && casesFolder) yield* evaluateCases(casesFolder, judge);
}
