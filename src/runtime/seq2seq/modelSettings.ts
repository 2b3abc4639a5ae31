import { isNil, omitBy } from 'es-toolkit';
import { readFile } from 'node:fs/promises';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { failAs } from '../../base/files';
import { tryParse } from '../../base/json';
import type { GenerationRules } from './nextToken';
import type { GenerationOverrides, SummarizerFiles } from './request';

/** Transformers' own default of 20 would cut nearly every summary short. */
const DEFAULT_MAX_TOKENS = 128;
/** T5's positions are relative, so only its training length limits it. */
const DEFAULT_INPUT_TOKENS = 512;
/** A larger value means "no limit", which tokenizer files write as 1e30. */
const LONGEST_REAL_LIMIT = 100_000;

const whole = z.int().check(z.nonnegative());
const Config = z.object({
  decoder_start_token_id: whole,
  eos_token_id: z.union([whole, z.array(whole).check(z.minLength(1))]),
  forced_bos_token_id: z.optional(whole),
  prefix: z.optional(z.string()),
  min_length: z.optional(whole),
  min_new_tokens: z.optional(whole),
  max_length: z.optional(whole),
  max_new_tokens: z.optional(whole),
  forced_eos_token_id: z.optional(z.union([whole, z.array(whole)])),
  no_repeat_ngram_size: z.optional(whole),
  repetition_penalty: z.optional(z.number().check(z.positive())),
  suppress_tokens: z.optional(z.array(whole)),
  bad_words_ids: z.optional(z.array(z.array(whole))),
  max_position_embeddings: z.optional(whole),
  model_max_length: z.optional(z.number()),
});
const JsonObject = z.record(z.string(), z.unknown());
const SummarizationConfig = z.object({
  task_specific_params: z.object({ summarization: JsonObject }),
});

type ModelConfig = z.infer<typeof Config>;

interface ModelSettings extends GenerationRules {
  prefix: string;
  inputTokens: number;
}

/** As in Transformers' pipeline, the summarization task's settings come before the general ones. */
export async function readModelConfig(files: SummarizerFiles): Promise<ModelConfig> {
  const config = await readJson(files.config);
  const { model_max_length } = await readJson(files.tokenizerConfig);
  const layers = [
    { model_max_length },
    config,
    await readJson(files.generationConfig),
    SummarizationConfig.safeParse(config).data?.task_specific_params.summarization ?? {},
  ];
  const parsed = Config.safeParse(
    Object.assign({}, ...layers.map((layer) => omitBy(layer, isNil))),
  );
  if (parsed.success) return parsed.data;
  throw new UserError(
    `${files.config} does not describe a T5 or BART summarizer: ` +
      `"${String(parsed.error.issues[0].path[0])}" is missing or invalid.`,
  );
}

export function resolveSettings(config: ModelConfig, asked: GenerationOverrides): ModelSettings {
  // `min_length` and `max_length` count the decoder's start token.
  const ownMax = config.max_new_tokens || (config.max_length ?? 0) - 1;
  const ownMin = config.min_new_tokens ?? (config.min_length ?? 1) - 1;
  const positions = config.max_position_embeddings ?? Infinity;
  const inputTokens = Math.min(positions, config.model_max_length ?? Infinity);
  return {
    prefix: asked.prefix ?? config.prefix ?? '',
    inputTokens: inputTokens <= LONGEST_REAL_LIMIT ? inputTokens : DEFAULT_INPUT_TOKENS,
    startToken: config.decoder_start_token_id,
    endTokens: [config.eos_token_id].flat(),
    firstToken: config.forced_bos_token_id,
    forcesEnd: config.forced_eos_token_id !== undefined,
    minTokens: asked.minTokens ?? ownMin,
    maxTokens: Math.min(positions, asked.maxTokens ?? (ownMax > 0 ? ownMax : DEFAULT_MAX_TOKENS)),
    noRepeatSize: config.no_repeat_ngram_size ?? 0,
    repetitionPenalty: config.repetition_penalty ?? 1,
    banned: [...(config.suppress_tokens ?? []).map((id) => [id]), ...(config.bad_words_ids ?? [])],
  };
}

/** An absent file reads as an empty object. */
export async function readJson(path: string | undefined): Promise<Record<string, unknown>> {
  if (path === undefined) return {};
  const bytes = await readFile(path).catch(failAs(`Cannot read ${path}`));
  const parsed = JsonObject.safeParse(tryParse(new TextDecoder().decode(bytes)));
  if (parsed.success) return parsed.data;
  throw new UserError(`${path} is not a JSON object.`);
}
