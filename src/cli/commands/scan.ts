import type { Command } from 'commander';
import { UserError } from '../../base/errors';
import { STANDARD_INPUT } from '../../base/files';
import { jsonReport, textReport } from '../../corpus/reports/rows';
import { scan, type ScannedRow } from '../../corpus/scan';
import { isDataset } from '../../formats/format';
import { resolveInput } from '../../formats/input';
import { addRowOptions, type RowFlags, scanningOf } from '../options/rowOptions';
import { formatOption, type OutputFormat } from '../options/values';
import { withRowProgress } from '../output/progress';
import { EXIT_ERROR, EXIT_NOISE_FOUND, printDiagnostic, printResult } from '../output/terminal';

interface ScanFlags extends RowFlags {
  format: OutputFormat | 'csv';
  all?: boolean;
}

export function registerScan(program: Command): void {
  const command = program
    .command('scan')
    .summary('report the noise in documents and datasets')
    .description('Reports noise. Exits with 0 if there is none, 1 if there is some, 2 on an error.')
    .argument('<path...>', 'documents, datasets, folders, or - for standard input')
    .addOption(formatOption().choices(['text', 'json', 'csv']))
    .option('--all', 'list every scored sentence, flagged or not');
  addRowOptions(command).action(run);
}

async function run(paths: string[], flags: ScanFlags): Promise<void> {
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    throw new UserError('Standard input (-) can be read only once.');
  }
  const inputs = await Promise.all(paths.map((path) => resolveInput(path, flags)));
  const render = await rendererFor(flags);
  // On a terminal, the results themselves show the progress.
  const showsBar = !process.stdout.isTTY && isDataset(inputs[0]);
  const onError = flags.strict ? undefined : reportError;
  await withRowProgress(showsBar ? 'Scanning' : undefined, async (onRow) => {
    for await (const scanned of scan(inputs, { ...scanningOf(flags, onRow), onError })) {
      const { row, report } = scanned;
      if (row.isFile && row.problem) {
        process.exitCode = EXIT_ERROR;
        continue;
      }
      if (report.findings.length > 0) process.exitCode ||= EXIT_NOISE_FOUND;
      await printResult(render(scanned));
      if (flags.format !== 'text' || !row.isFile) continue;
      for (const { message } of report.notices) printDiagnostic(`${row.path}: ${message}`);
    }
  });
}

function reportError({ message }: UserError): void {
  printDiagnostic(message);
  process.exitCode = EXIT_ERROR;
}

async function rendererFor({
  format,
  all = false,
}: ScanFlags): Promise<(row: ScannedRow) => string> {
  if (format !== 'csv') return (row) => (format === 'json' ? jsonReport : textReport)(row, all);
  if (all) throw new UserError('--all needs --format text or json.');
  const { CSV_HEADER, csvReport } = await import('../../corpus/reports/csv');
  await printResult(CSV_HEADER);
  return csvReport;
}
