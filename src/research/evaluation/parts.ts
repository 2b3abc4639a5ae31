import { UserError } from '../../base/errors';
import type { NoiseKind, NoisePools } from '../injection/noisePools';
import type { GoldPage } from './dataFolder';
import { evaluateAuc } from './evaluateAuc';
import { evaluateAuthored } from './evaluateAuthored';
import { evaluateCases } from './evaluateCases';
import { evaluateExtracted } from './evaluateExtracted';
import { evaluateHtml } from './evaluateHtml';
import {
  evaluateArticles,
  evaluateLayouts,
  evaluateOtherPages,
  isEnglishArticle,
} from './evaluatePages';
import { evaluateFalseAlarms, evaluateInjection } from './evaluateProse';
import { evaluateRecovery } from './evaluateRecovery';
import { evaluateRepeats } from './evaluateRepeats';
import { evaluateTuning } from './evaluateTuning';
import type { FindNoise, Measurement } from './measurement';
import { type CleanSet, draw, drawTexts, type EvaluationPart, type EvaluationPlan } from './plan';
import { measureMatrix, measureRealism, measureSafety } from './speech/parts';
import type { Subject } from './subject';

interface PartOfEvaluation {
  /** The data without which it measures nothing, for the message that says so. */
  needs: string;
  measure: (
    plan: EvaluationPlan,
    subject: Subject,
  ) => AsyncIterable<Measurement> | Iterable<Measurement>;
}

const DEFAULT_LIMITS = { mixed: 150, injected: 40, auc: 100, slowAuc: 20, recovery: 100 };
const CLEAN_TEXT = 'a clean dataset, or a set other than c4 in clean/';

/** What each name that `--only` takes measures. */
export const PART_TABLE: Record<EvaluationPart, PartOfEvaluation> = {
  articles: { needs: 'English articles in pages/', measure: onDrawnPages(evaluateArticles) },
  layouts: { needs: 'English articles in pages/', measure: onDrawnPages(evaluateLayouts) },
  'other-pages': {
    needs: 'pages in pages/ that are not English articles',
    measure: onDrawnPages(evaluateOtherPages),
  },
  repeats: {
    needs: 'three pages of one "site" in pages/',
    async *measure({ data, chosen }, subject) {
      for (const set of chosen('pages')) yield* evaluateRepeats(set, data!.pages(set), subject);
    },
  },
  tuning: {
    needs: 'three pages of one "site" in pages/, each with "labels"',
    async *measure({ data, chosen, seed }, subject) {
      for (const set of chosen('pages'))
        yield* evaluateTuning(set, data!.pages(set), seed, subject);
    },
  },
  html: {
    needs: 'articles in html/',
    async *measure(plan, subject) {
      for (const set of plan.chosen('html'))
        yield* evaluateHtml(set, draw(plan.data!.html(set), plan), subject.finderFor(), plan);
    },
  },
  extracted: {
    needs: 'articles with "labels" in extracted/',
    async *measure(plan, subject) {
      for (const set of plan.chosen('extracted'))
        yield* evaluateExtracted(set, draw(plan.data!.extracted(set), plan), subject.finderFor());
    },
  },
  clean: {
    needs: 'a clean dataset, or a set in clean/',
    async *measure(plan, subject) {
      const genres = plan.cleanSets.map(async (set) => ({
        name: set.name,
        texts: await drawTexts(set, plan),
        findNoise: subject.finderFor(set.name),
      }));
      yield* evaluateFalseAlarms(await Promise.all(genres));
    },
  },
  authored: {
    needs: 'a set in authored/',
    measure(plan, subject) {
      const genres = plan
        .chosen('authored')
        .map((name) => ({ name, documents: draw(plan.data!.authored(name), plan) }));
      return evaluateAuthored(genres, plan.seed, subject.finderFor(), plan.brief);
    },
  },
  mixed: { needs: 'a set in authored/, and English articles in pages/', measure: measureMixed },
  injected: {
    needs: `${CLEAN_TEXT}, and with --data a pool in noise/`,
    async *measure(plan, subject) {
      const sets = setsToInject(plan).map((set) => drawTexts(set, plan, DEFAULT_LIMITS.injected));
      yield* evaluateInjection((await Promise.all(sets)).flat(), plan.pools(), subject.finderFor());
    },
  },
  cases: {
    needs: '--cases',
    async *measure({ cases }, subject) {
      if (cases) yield* evaluateCases(cases, subject.finderFor());
    },
  },
  auc: { needs: CLEAN_TEXT, measure: measureAuc },
  recovery: { needs: CLEAN_TEXT, measure: measureRecovery },
  'asr-realism': { needs: 'misheard words in the transcripts in asr/', measure: measureRealism },
  'asr-safety': { needs: 'a clean dataset, or a set in clean/ or asr/', measure: measureSafety },
  'asr-matrix': { needs: 'a clean dataset with summaries', measure: measureMatrix },
};

function onDrawnPages(
  evaluate: (set: string, pages: GoldPage[], findNoise: FindNoise) => AsyncIterable<Measurement>,
): PartOfEvaluation['measure'] {
  return async function* (plan, subject) {
    for (const set of plan.chosen('pages'))
      yield* evaluate(set, draw(plan.data!.pages(set), plan), subject.finderFor());
  };
}

async function* measureMixed(plan: EvaluationPlan, subject: Subject): AsyncGenerator<Measurement> {
  const { data, seed } = plan;
  const documents = plan.chosen('authored').flatMap((name) => data!.authored(name));
  if (!data || documents.length === 0) return;
  // Pages come from every set in the data folder, whichever sets were chosen.
  const pages = data.sets('pages').flatMap((name) => data.pages(name).filter(isEnglishArticle));
  const { evaluateMixed } = await import('./evaluateMixed');
  const drawn = draw(documents, plan, DEFAULT_LIMITS.mixed);
  yield* evaluateMixed(drawn, draw(pages, { seed }), seed, subject.finderFor());
}

async function* measureAuc(plan: EvaluationPlan, subject: Subject): AsyncGenerator<Measurement> {
  const sets = [];
  let { methods } = plan;
  for (const set of setsToInject(plan)) {
    sets.push({ name: set.name, texts: await drawTexts(set, plan, DEFAULT_LIMITS.auc) });
    const unfitted = await subject.unfitted(set.name);
    methods = methods.filter((method) => !unfitted.includes(method));
  }
  const slowLimit = plan.limit ?? DEFAULT_LIMITS.slowAuc;
  yield* evaluateAuc({ ...plan, ...nonEmptyPools(plan), sets, methods, slowLimit }, subject.score);
}

async function* measureRecovery(
  plan: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const sets = [];
  for (const set of setsToInject(plan)) {
    const summarized = (await set.read()).filter(({ summary }) => summary?.trim());
    if (summarized.length > 0)
      sets.push({ name: set.name, documents: draw(summarized, plan, DEFAULT_LIMITS.recovery) });
  }
  if (sets.length === 0)
    throw new UserError('Recovery needs documents with a reference summary, and none has one.');
  const noise = nonEmptyPools(plan);
  const summarizer = await subject.openSummarizer();
  try {
    for (const set of sets) {
      const recovery = { ...plan, ...noise, sets: [set], summarizer, cache: subject.cache };
      yield* evaluateRecovery(recovery, subject.finderFor(set.name));
    }
  } finally {
    summarizer.dispose();
  }
}

function nonEmptyPools(plan: EvaluationPlan): { pools: NoisePools; kinds: NoiseKind[] } {
  const pools = plan.pools();
  const kinds = plan.kinds.filter((kind) => pools[kind].length > 0);
  if (kinds.length === 0)
    throw new UserError(`The data folder has no pool of ${plan.kinds.join(' or ')}.`);
  return { pools, kinds };
}

/** The sets to inject noise into. C4 is left out, since the random sentences come from it. */
function setsToInject({ cleanSets }: EvaluationPlan): CleanSet[] {
  return cleanSets.filter(({ name }) => name !== 'c4');
}
