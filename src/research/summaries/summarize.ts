import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { askedOf } from '../../engine/asked';
import { withEngine } from '../../engine/client';
import type { Scoring } from '../../engine/identity';
import { readDocument, type ReadOptions } from '../../formats/input';
import type { GenerationOverrides, Precision, SummaryRequest } from '../../runtime/seq2seq/request';
import { obtainSummarizer } from '../../runtime/seq2seq/summarizerFiles';
import { type FindingOptions, reportFindings } from '../../scoring/findings';
import type { Frontend } from '../frontend';
import { type Comparison, type ComparisonSide, SIDES } from './difference';
import { referenceFault, type RougeScores, scoreSummary } from './reference';

/** The user's options for the summarizer. */
export interface SummarizerChoice extends GenerationOverrides {
  /** A model's id or folder. */
  summarizer: string;
  precision?: Precision;
}

interface Summarizing extends SummarizerChoice, Scoring, FindingOptions, ReadOptions {
  /** The path of a good summary. */
  reference?: string;
}

/** Each side has its ROUGE if there is a reference. */
export type ScoredComparison = Comparison & Record<ComparisonSide, { rouge?: RougeScores }>;

/** Summarizes a file before and after cleaning. */
export async function summarizeFile(
  path: string,
  summarizing: Summarizing,
  frontend: Frontend,
): Promise<ScoredComparison> {
  const { text, format, markup } = await readDocument(path, summarizing);
  if (text.trim() === '') throw new UserError(`${nameOf(path)} has no text to summarize.`);
  const reference = await readReference(summarizing);
  const settings = await summarySettings(summarizing, frontend);
  const { compareSummaries } = await import('./comparison');

  const comparison = await frontend.withProgress('Summarizing', (onProgress) =>
    withEngine(summarizing.engine, async (engine) => {
      const analysis = await engine.analyze({ ...askedOf(summarizing), text, format, markup });
      const report = reportFindings(text, analysis, summarizing);
      return compareSummaries(engine, settings, { text, format, ...report }, { onProgress });
    }),
  );
  if (reference === undefined) return comparison;
  const [before, after] = SIDES.map((side) => ({
    ...comparison[side],
    rouge: scoreSummary(comparison[side].text, reference),
  }));
  return { ...comparison, before, after };
}

/** Builds a summary request without its texts. Downloads the model if the user allows. */
export async function summarySettings(
  { summarizer, precision, prefix, minTokens, maxTokens }: SummarizerChoice,
  { obtainModel }: Frontend,
): Promise<Omit<SummaryRequest, 'texts'>> {
  if ((minTokens ?? 0) > (maxTokens ?? Infinity)) {
    throw new UserError(`--min-tokens ${minTokens} is more than --max-tokens ${maxTokens}.`);
  }
  const files = await obtainSummarizer(summarizer, precision, obtainModel);
  return { files, prefix, minTokens, maxTokens };
}

async function readReference({ reference, ...options }: Summarizing): Promise<string | undefined> {
  if (reference === undefined) return undefined;
  const { text } = await readDocument(reference, { ...options, inputFormat: 'text' });
  const fault = referenceFault(text);
  if (fault) throw new UserError(`${nameOf(reference)} ${fault}, so it cannot be a reference.`);
  return text;
}
