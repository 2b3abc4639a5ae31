import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors';
import { fileError } from '../../../base/files';
import { loadLanguage } from '../../speech/language';
import type { Measurement } from '../measurement';
import { draw, drawTexts, type EvaluationPlan, SPEECH_PARTS } from '../plan';
import type { Subject } from '../subject';
import { evaluateMatrix } from './matrix';
import { evaluateRealism } from './realism';
import { evaluateMisheard, evaluateTranscripts } from './safety';

const USUAL_LIMITS = { safety: 100, matrix: 300 };

export async function* evaluateSpeech(
  plan: EvaluationPlan,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const { parts, data, cleanSets, limit, seed } = plan;
  if (!SPEECH_PARTS.some((part) => parts.includes(part))) return;
  const models = parts.includes('asr-matrix') ? listModels(plan.asrModels) : [];
  const language = loadLanguage();
  if (parts.includes('asr-realism')) {
    const sets = data?.transcripts() ?? [];
    if (sets.length === 0)
      throw new UserError('asr-realism needs --data with transcripts in asr/SET.jsonl.');
    for (const { name, transcripts } of sets) yield* evaluateRealism(name, transcripts, language);
  }
  if (parts.includes('asr-safety')) {
    for (const { name, transcripts } of data?.transcripts() ?? []) {
      yield* evaluateTranscripts(name, transcripts, subject.finderFor());
    }
    for (const set of cleanSets) {
      const texts = await drawTexts(set, plan, USUAL_LIMITS.safety);
      yield await evaluateMisheard(
        set.name,
        texts,
        { language, seed },
        subject.finderFor(set.name),
      );
    }
  }
  if (parts.includes('asr-matrix')) {
    if (cleanSets.length !== 1) {
      throw new UserError(
        'asr-matrix needs one set with summaries: give a dataset, or name one with --sets.',
      );
    }
    yield* evaluateMatrix({
      set: cleanSets[0].name,
      documents: draw(await cleanSets[0].read(), { seed }),
      limit: limit ?? USUAL_LIMITS.matrix,
      models,
      openModel: (name) => subject.openSummarizer(join(plan.asrModels!, name)),
      language,
      seed,
      cache: subject.cache,
    });
  }
}

/** The untuned model first, as it is a baseline. */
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
