import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors';
import { fileError } from '../../../base/files';
import { loadLexicon } from '../../speech/lexicon';
import type { Measurement } from '../measurement';
import { draw, drawTexts, type EvaluationPlan } from '../plan';
import type { Subject } from '../subject';
import { evaluateMatrix } from './matrix';
import { evaluateRealism } from './realism';
import { evaluateMisheard, evaluateTranscripts } from './safety';

const DEFAULT_LIMITS = { safety: 100, matrix: 300 };

export function* measureRealism({ data }: EvaluationPlan): Generator<Measurement> {
  const sets = data?.transcripts() ?? [];
  if (sets.length === 0)
    throw new UserError('asr-realism needs --data with transcripts in asr/SET.jsonl.');
  for (const { name, transcripts } of sets)
    yield* evaluateRealism(name, transcripts, loadLexicon());
}

export async function* measureSafety(
  plan: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  for (const { name, transcripts } of plan.data?.transcripts() ?? [])
    yield* evaluateTranscripts(name, transcripts, subject.finderFor());
  const mishearing = { lexicon: loadLexicon(), seed: plan.seed };
  for (const set of plan.cleanSets) {
    const texts = await drawTexts(set, plan, DEFAULT_LIMITS.safety);
    yield await evaluateMisheard(set.name, texts, mishearing, subject.finderFor(set.name));
  }
}

export async function* measureMatrix(
  { asrModels, cleanSets, limit, seed }: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const models = listModels(asrModels);
  if (cleanSets.length !== 1) {
    throw new UserError(
      'asr-matrix needs one set with summaries: give a dataset, or name one with --sets.',
    );
  }
  yield* evaluateMatrix({
    set: cleanSets[0].name,
    documents: draw(await cleanSets[0].read(), { seed }),
    limit: limit ?? DEFAULT_LIMITS.matrix,
    models,
    openModel: (name) => subject.openSummarizer(join(asrModels!, name)),
    lexicon: loadLexicon(),
    seed,
    cache: subject.cache,
  });
}

/** Lists the summarizers in a folder, starting with the untuned baseline. */
function listModels(folder: string | undefined): string[] {
  if (folder === undefined)
    throw new UserError('asr-matrix needs --asr-models, a folder of summarizers.');
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'config.json')));
  } catch (error) {
    throw fileError(`Cannot read ${folder}`, error);
  }
  if (names.length === 0) {
    throw new UserError(
      `${folder} holds no summarizer. Give the folder that holds level-0, mixed and the others.`,
    );
  }
  return names.sort(
    (a, b) =>
      Number(b === 'untuned') - Number(a === 'untuned') ||
      a.localeCompare(b, 'en', { numeric: true }),
  );
}
