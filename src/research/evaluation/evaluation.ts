import { UserError } from '../../base/errors';
import type { Method } from '../../scoring/methods';
import type { NoiseKind, NoisePools } from '../injection/noisePools';
import { Random } from '../random';
import type { CleanDocument, DataFolder } from './dataFolder';
import type { DiskCache } from './diskCache';
import { evaluateAuc, type ScoreTexts } from './evaluateAuc';
import { evaluateCases } from './evaluateCases';
import { evaluateArticles, evaluateLayouts, evaluateOtherPages } from './evaluatePages';
import { evaluateFalseAlarms, evaluateInjection } from './evaluateProse';
import { evaluateRecovery } from './evaluateRecovery';
import type { Judge, Measurement } from './judge';
import { evaluateSpeech, SPEECH_PARTS } from './speech/evaluateSpeech';
import type { SummarySource } from './summaryCache';

export const ACCURACY_PARTS = [
  'articles',
  'layouts',
  'other-pages',
  'clean',
  'injected',
  'cases',
] as const;
export const PARTS = [...ACCURACY_PARTS, 'auc', 'recovery', ...SPEECH_PARTS] as const;
export type Part = (typeof PARTS)[number];

export interface CleanSet {
  name: string;
  read(): Promise<CleanDocument[]>;
}

export interface EvaluationPlan {
  parts: readonly Part[];
  data?: DataFolder;
  pageSets: readonly string[];
  cleanSets: readonly CleanSet[];
  casesFolder?: string;
  /** The most documents to take from a set. When absent, each part has its own. */
  limit?: number;
  seed: number;
  pools: () => NoisePools;
  kinds: readonly NoiseKind[];
  amounts: readonly number[];
  mixed?: boolean;
  methods: readonly Method[];
  asrModels?: string;
}

/** The product, as it is set up for the evaluation. */
export interface Subject {
  /** A clean set may have a profile of its own. */
  judge(set?: string): Judge;
  score: ScoreTexts;
  openSummarizer(model?: string): Promise<SummarySource & { dispose(): void }>;
  cache: DiskCache;
}

const USUAL_LIMITS = { injected: 40, auc: 100, slowAuc: 20, recovery: 100 };
const PAGE_PARTS = {
  articles: evaluateArticles,
  layouts: evaluateLayouts,
  'other-pages': evaluateOtherPages,
};

export async function* evaluate(
  plan: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const { data, parts, casesFolder } = plan;
  const judge = subject.judge();
  for (const [part, evaluatePart] of Object.entries(PAGE_PARTS)) {
    if (!data || !parts.includes(part as Part)) continue;
    for (const set of plan.pageSets) yield* evaluatePart(set, draw(data.pages(set), plan), judge);
  }
  if (parts.includes('clean')) {
    for (const set of plan.cleanSets) {
      yield await evaluateFalseAlarms(
        set.name,
        await drawTexts(set, plan),
        subject.judge(set.name),
      );
    }
  }
  if (parts.includes('injected')) {
    const texts = hostsOf(plan).map((set) => drawTexts(set, plan, USUAL_LIMITS.injected));
    yield* evaluateInjection((await Promise.all(texts)).flat(), plan.pools(), judge);
  }
  if (parts.includes('cases') && casesFolder) yield* evaluateCases(casesFolder, judge);
  if (parts.includes('auc')) yield* measureAuc(plan, subject);
  if (parts.includes('recovery')) yield* measureRecovery(plan, subject);
  yield* evaluateSpeech(plan, subject, (items) => draw(items, { ...plan, limit: undefined }));
}

async function* measureAuc(plan: EvaluationPlan, { score }: Subject): AsyncGenerator<Measurement> {
  const sets = [];
  for (const set of hostsOf(plan)) {
    sets.push({ name: set.name, texts: await drawTexts(set, plan, USUAL_LIMITS.auc) });
  }
  const slowLimit = plan.limit ?? USUAL_LIMITS.slowAuc;
  yield* evaluateAuc({ ...plan, ...stockedPools(plan), sets, slowLimit }, score);
}

async function* measureRecovery(
  plan: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const sets = [];
  for (const set of hostsOf(plan)) {
    const summarized = (await set.read()).filter(({ summary }) => summary?.trim());
    if (summarized.length > 0)
      sets.push({ name: set.name, documents: draw(summarized, plan, USUAL_LIMITS.recovery) });
  }
  if (sets.length === 0)
    throw new UserError('Recovery needs documents with a reference summary, and none has one.');
  const noise = stockedPools(plan);
  const summarizer = await subject.openSummarizer();
  try {
    for (const set of sets) {
      const recovery = { ...plan, ...noise, sets: [set], summarizer, cache: subject.cache };
      yield* evaluateRecovery(recovery, subject.judge(set.name));
    }
  } finally {
    summarizer.dispose();
  }
}

function stockedPools(plan: EvaluationPlan): { pools: NoisePools; kinds: NoiseKind[] } {
  const pools = plan.pools();
  const kinds = plan.kinds.filter((kind) => pools[kind].length > 0);
  if (kinds.length === 0)
    throw new UserError(`The data folder has no pool of ${plan.kinds.join(' or ')}.`);
  return { pools, kinds };
}

/** C4 is where the random sentences come from, so it cannot host them. */
function hostsOf({ cleanSets }: EvaluationPlan): CleanSet[] {
  return cleanSets.filter(({ name }) => name !== 'c4');
}

/** A smaller sample is the start of a larger one, so the two share cached work. */
function draw<Item>(items: Item[], { seed, limit }: EvaluationPlan, usual = Infinity): Item[] {
  return new Random(seed === 0 ? 'sample' : `sample ${seed}`).sample(items, limit ?? usual);
}

async function drawTexts(set: CleanSet, plan: EvaluationPlan, usual?: number): Promise<string[]> {
  return draw(await set.read(), plan, usual).map(({ text }) => text);
}
