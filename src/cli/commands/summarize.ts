import type { Command } from 'commander';
import { UserError } from '../../base/errors';
import { nameOf, STANDARD_INPUT } from '../../base/files';
import { printable } from '../../base/wording';
import { EngineClient } from '../../engine/client';
import { readDocument } from '../../formats/input';
import {
  type Comparison,
  describeCleaning,
  partsOf,
  SIDE_TITLES,
  SIDES,
} from '../../research/summaries/difference';
import { referenceFault, rougeRows, scoreSummary } from '../../research/summaries/reference';
import { reportFindings } from '../../scoring/findings';
import {
  addAnalysisOptions,
  type AnalysisFlags,
  engineOptions,
  formatOption,
  type OutputFormat,
} from '../options/engineOptions';
import { addInputOptions, type InputFlags } from '../options/inputOptions';
import {
  addSummarizerOptions,
  type SummarizerFlags,
  summarySettings,
} from '../options/summarizerOptions';
import { withProgressBar } from '../output/progress';
import { printDiagnostic, printResult } from '../output/terminal';

interface SummarizeFlags extends AnalysisFlags, InputFlags, SummarizerFlags {
  reference?: string;
  format: OutputFormat;
}

/** As in `git diff --word-diff`. */
const MARKS = { kept: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

export function registerSummarize(program: Command): void {
  const command = program
    .command('summarize')
    .summary('summarize a document before and after cleaning')
    .description(
      'Summarizes a document before and after cleaning, and marks the words that the summary [-loses-] and {+gains+}.',
    )
    .argument('<path>', 'a file, or - for standard input')
    .option('--reference <file>', 'a good summary, to measure ROUGE against')
    .addOption(formatOption());
  addInputOptions(addAnalysisOptions(addSummarizerOptions(command))).action(summarize);
}

async function summarize(path: string, flags: SummarizeFlags): Promise<void> {
  if (path === STANDARD_INPUT && flags.reference === STANDARD_INPUT) {
    throw new UserError('The document and --reference cannot both be standard input.');
  }
  const { text, format } = await readDocument(path, flags);
  if (text.trim() === '') throw new UserError(`${nameOf(path)} has no text to summarize.`);
  const reference = await readReference(flags);
  const settings = await summarySettings(flags);
  const { compareSummaries } = await import('../../research/summaries/comparison');

  const engine = new EngineClient(engineOptions(flags));
  const comparison = await withProgressBar('Summarizing', async (onProgress) => {
    const analysis = await engine.analyze({ text, format, method: flags.method });
    const report = reportFindings(text, analysis, flags);
    return compareSummaries(engine, settings, { text, ...report }, { onProgress });
  }).finally(() => engine.dispose());

  if (flags.format === 'json') {
    const described = { path, summarizer: flags.summarizer, ...withRouge(comparison, reference) };
    return printResult(`${JSON.stringify(described)}\n`);
  }
  await printResult(textReport(comparison, reference));
  for (const { message } of comparison.notices) printDiagnostic(`${nameOf(path)}: ${message}`);
}

async function readReference(flags: SummarizeFlags): Promise<string | undefined> {
  if (flags.reference === undefined) return undefined;
  const { text } = await readDocument(flags.reference, { ...flags, inputFormat: 'text' });
  const fault = referenceFault(text);
  if (fault)
    throw new UserError(`${nameOf(flags.reference)} ${fault}, so it cannot be a reference.`);
  return text;
}

function withRouge(comparison: Comparison, reference?: string): Comparison {
  if (reference === undefined) return comparison;
  const [before, after] = SIDES.map((side) => ({
    ...comparison[side],
    rouge: scoreSummary(comparison[side].text, reference),
  }));
  return { ...comparison, before, after };
}

function textReport(comparison: Comparison, reference?: string): string {
  const blocks = SIDES.map((side) => {
    const marked = partsOf(comparison, side).map(({ change, text }) => MARKS[change].join(text));
    return `${SIDE_TITLES[side]}\n  ${printable(marked.join(' ')) || '(empty)'}`;
  });
  blocks.push(describeCleaning(comparison));
  if (reference !== undefined) {
    const [before, after] = SIDES.map((side) => scoreSummary(comparison[side].text, reference));
    const lines = [['', 'before', 'after', 'change'], ...rougeRows(before, after)].map(
      ([title, ...cells]) => title.padEnd(10) + cells.map((cell) => cell.padStart(8)).join(''),
    );
    blocks.push(lines.join('\n'));
  }
  return `${blocks.join('\n\n')}\n`;
}
