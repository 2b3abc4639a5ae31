import type { Command } from 'commander';
import { analyzeInOrder } from '../engine/pool';
import type { AnalysisRequest } from '../scoring/analysis';
import { reportFindings } from '../scoring/findings';
import { UserError } from '../userError';
import { expandPath, readDocument, STANDARD_INPUT } from './documents';
import { addAnalysisOptions, addInputOptions, engineOptions, formatOption } from './options';
import type { AnalysisFlags, InputFlags, OutputFormat } from './options';
import { jsonReport, textReport } from './reports';
import { EXIT_ERROR, EXIT_NOISE_FOUND, printDiagnostic, printResult } from './terminal';

interface ScanFlags extends AnalysisFlags, InputFlags {
  format: OutputFormat;
  all?: boolean;
}

export function registerScan(program: Command): void {
  const command = program
    .command('scan')
    .summary('report the noise in documents')
    .description('Reports noise. Exits with 0 if there is none, 1 if there is some, 2 on an error.')
    .argument('<path...>', 'files, folders of text and Markdown, or - for standard input')
    .addOption(formatOption())
    .option('--all', 'list every scored sentence, flagged or not');
  addInputOptions(addAnalysisOptions(command)).action(scan);
}

async function scan(paths: string[], flags: ScanFlags): Promise<void> {
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    throw new UserError('Standard input (-) can be read only once.');
  }
  const render = flags.format === 'json' ? jsonReport : textReport;
  const results = analyzeInOrder(readRequests(paths, flags), engineOptions(flags));
  for await (const { document, analysis } of results) {
    const { path, text } = document;
    const report = reportFindings(text, analysis, flags);
    if (report.findings.length > 0) process.exitCode ||= EXIT_NOISE_FOUND;
    await printResult(render({ path, text, analysis, report }, flags.all ?? false));
    if (flags.format === 'text') {
      for (const { message } of report.notices) printDiagnostic(`${path}: ${message}`);
    }
  }
}

async function* readRequests(
  paths: string[],
  flags: ScanFlags,
): AsyncGenerator<AnalysisRequest & { path: string }> {
  for (const given of paths) {
    for (const path of (await expandPath(given).catch(reportUnreadable)) ?? []) {
      const document = await readDocument(path, flags).catch(reportUnreadable);
      if (!document) continue;
      yield { path, text: document.text, format: document.format, method: flags.method };
    }
  }
}

/** One bad file fails the run, but does not keep the others from being scanned. */
function reportUnreadable(error: unknown): undefined {
  if (!(error instanceof UserError)) throw error;
  printDiagnostic(error.message);
  process.exitCode = EXIT_ERROR;
  return undefined;
}
