import { type Command, InvalidArgumentError, Option } from 'commander';
import { digestFiles } from '../../base/digest';
import { UserError } from '../../base/errors';
import { EngineClient } from '../../engine/client';
import type { SummarySource } from '../../research/evaluation/summaryCache';
import {
  DEFAULT_SUMMARIZER,
  type GenerationOverrides,
  type Precision,
  PRECISIONS,
  type SummaryRequest,
} from '../../runtime/seq2seq/request';
import { obtainSummarizer } from '../../runtime/seq2seq/summarizerFiles';
import { withProgressBar } from '../output/progress';
import { type EngineFlags, engineOptions } from './engineOptions';
import { obtainModel } from './obtainModel';

const MOST_TOKENS = 1024;

export interface SummarizerFlags extends GenerationOverrides {
  summarizer: string;
  precision?: Precision;
}

export function addSummarizerOptions(command: Command): Command {
  return command
    .option('--summarizer <id|folder>', 'a T5 or BART model in ONNX', DEFAULT_SUMMARIZER)
    .addOption(
      new Option(
        '--precision <name>',
        "which of the summarizer's graphs to run (default: float, but int8 for the default model)",
      ).choices(PRECISIONS),
    )
    .option('--prefix <text>', "what to put before the input (default: the model's)")
    .option('--min-tokens <count>', "the shortest summary (default: the model's)", parseTokens(0))
    .option('--max-tokens <count>', "the longest summary (default: the model's)", parseTokens(2));
}

/** All of a request but its texts. Downloads the model if the user allows. */
export async function summarySettings(
  flags: SummarizerFlags & EngineFlags,
): Promise<Omit<SummaryRequest, 'texts'>> {
  const { summarizer, precision, prefix, minTokens, maxTokens } = flags;
  if ((minTokens ?? 0) > (maxTokens ?? Infinity)) {
    throw new UserError(`--min-tokens ${minTokens} is more than --max-tokens ${maxTokens}.`);
  }
  const files = await obtainSummarizer(summarizer, precision, (request) =>
    obtainModel(request, flags),
  );
  return { files, prefix, minTokens, maxTokens };
}

/** A summarizer for many texts, in an engine of its own. */
export async function openSummarySource(
  flags: SummarizerFlags & EngineFlags,
): Promise<SummarySource & { dispose(): void }> {
  const { files, ...overrides } = await summarySettings(flags);
  const paths = Object.values(files).filter((path) => typeof path === 'string');
  const identity = {
    files: await Promise.all(paths.map((path) => digestFiles([path]))),
    ...overrides,
  };
  const { script, threads, onLog } = engineOptions(flags);
  const engine = new EngineClient({ script, threads, onLog, device: 'cpu' });
  return {
    identity,
    summarize: (texts) =>
      withProgressBar('Summarizing', (onProgress) =>
        engine.call('summarize', { files, ...overrides, texts }, { onProgress }),
      ),
    dispose: () => engine.dispose(),
  };
}

function parseTokens(least: number): (value: string) => number {
  return (value) => {
    const count = /^\d+$/.test(value) ? Number(value) : NaN;
    if (count >= least && count <= MOST_TOKENS) return count;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${MOST_TOKENS}.`);
  };
}
