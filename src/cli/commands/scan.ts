import { type Command, Option } from 'commander';
import { digestFiles } from '../../base/digest';
import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { isRedirectedToFile } from '../../base/standardOutput';
import { checkOutputs } from '../../corpus/paths';
import { type Details, jsonReport, textReport } from '../../corpus/reports/rows';
import type { SarifWriter } from '../../corpus/reports/sarif';
import { SCAN_STATUSES, scan, type ScannedRow, type Scanning } from '../../corpus/scan';
import { noiseFractionOf, Tally } from '../../corpus/tally';
import { runKey } from '../../engine/identity';
import { type Input, isDataset } from '../../formats/format';
import { scoringOf } from '../options/engineOptions';
import {
  addReportOptions,
  inputsBesideReport,
  openReport,
  type ReportFlags,
} from '../options/reportOptions';
import { addRowOptions, scanningOf, settingsFilesOf } from '../options/rowOptions';
import { formatOption, numberUpTo, type OutputFormat } from '../options/values';
import { withRowProgress } from '../output/progress';
import {
  EXIT_ERROR,
  EXIT_NOISE_FOUND,
  printDiagnostic,
  printError,
  printResult,
} from '../output/terminal';

interface ScanFlags extends ReportFlags, Details {
  format: OutputFormat | 'csv' | 'sarif';
  embeddings?: boolean;
  maxNoise?: number;
  fingerprint?: boolean;
}

type Renderer = Pick<SarifWriter, 'results'> & Partial<SarifWriter>;

export function registerScan(program: Command): void {
  const command = program
    .command('scan')
    .summary('report the noise in documents and datasets')
    .description('Reports noise. Exits with 0 if there is none, 1 if there is some, 2 on an error.')
    .argument('<path...>', 'documents, datasets, folders, web addresses, or - for standard input')
    .addOption(formatOption().choices(['text', 'json', 'csv', 'sarif']))
    .option('--all', 'list every scored sentence, flagged or not')
    .addOption(
      new Option('--embeddings', "in JSON, add each sentence's vector to --all").implies({
        all: true,
      }),
    )
    .option('--edits', 'in JSON, add the edits that clean would make')
    .option(
      '--fingerprint',
      'only print a hash of the code, models and project file, to key a cache',
    )
    .option(
      '--max-noise <fraction>',
      'exit with 1 only if more than this share of an input is noise',
      numberUpTo(1),
    );
  addRowOptions(addReportOptions(command)).action(run);
}

async function run(paths: string[], flags: ScanFlags): Promise<void> {
  const { maxNoise } = flags;
  if (flags.fingerprint) return printResult(`${await fingerprintOf(flags)}\n`);
  const inputs = await inputsBesideReport(paths, {
    ...flags,
    withMetadata: flags.format === 'json',
  });
  await checkOutputs(inputs, [flags.report], settingsFilesOf(flags));
  const renderer = await rendererFor(flags, inputs[0]);
  const reporter = await openReport(inputs, flags);
  const asked = await scanningOf(inputs, flags);
  const { onError, ...watched } = reporter?.watch(asked) ?? asked;
  const total = new Tally<string>(SCAN_STATUSES);
  const scanning: Scanning = {
    ...watched,
    onNotice(message) {
      renderer.notify?.(message, 'note');
      printDiagnostic(message);
    },
    onError:
      onError &&
      ((error) => {
        renderer.notify?.(error.message, 'error');
        onError(error);
      }),
    onTotal(input, tally) {
      total.merge(tally);
      if (maxNoise !== undefined) applyLimit(input, tally, maxNoise);
    },
  };
  // On a terminal, the results themselves show the progress.
  const showsBar = !process.stdout.isTTY && isDataset(inputs[0]);
  await printResult(renderer.opening?.() ?? '');
  await withRowProgress(showsBar ? 'Scanning' : undefined, async (listener) => {
    for await (const scanned of scan(inputs, { ...scanning, ...listener })) {
      const { row, report } = scanned;
      if (row.isFile && row.problem) {
        process.exitCode = EXIT_ERROR;
        continue;
      }
      if (report.findings.length > 0 && maxNoise === undefined)
        process.exitCode ||= EXIT_NOISE_FOUND;
      await printResult(renderer.results(scanned));
      if (!row.isFile || flags.format === 'json' || flags.format === 'csv') continue;
      for (const { message } of report.notices) scanning.onNotice!(`${row.path}: ${message}`);
    }
  });
  await printResult(renderer.closing?.() ?? '');
  await reporter?.write(total);
}

/**
 * Hashes everything that results depend on, besides flags and input. `__filename` is the bundle of
 * all commands, which includes the code that plans edits.
 */
async function fingerprintOf(flags: ScanFlags): Promise<string> {
  const scorer = await runKey(scoringOf(flags));
  return digestFiles([__filename, ...settingsFilesOf(flags)], scorer);
}

function applyLimit(input: Input, tally: Tally, maxNoise: number): void {
  const name = nameOf(input.path);
  if (isDataset(input) && tally.total > 0 && tally.judged === 0)
    return printError(
      new UserError(`${name} cannot be held to --max-noise, as no ${tally.noun} was judged.`),
    );
  if (noiseFractionOf(tally) <= maxNoise) return;
  const share = Number(noiseFractionOf(tally).toPrecision(3));
  printDiagnostic(`${name}: noise is ${share} of the text, over --max-noise ${maxNoise}.`);
  process.exitCode ||= EXIT_NOISE_FOUND;
}

async function rendererFor(flags: ScanFlags, { fields }: Input): Promise<Renderer> {
  const { format, all, edits, embeddings } = flags;
  if (embeddings && format !== 'json') throw new UserError('--embeddings needs --format json.');
  if (edits && format !== 'json') throw new UserError('--edits needs --format json.');
  if (format === 'json' || format === 'text') {
    const report = format === 'json' ? jsonReport : textReport;
    return { results: (row: ScannedRow) => report(row, flags) };
  }
  if (all) throw new UserError('--all needs --format text or json.');
  if (format === 'sarif')
    return new (await import('../../corpus/reports/sarif')).SarifWriter(printDiagnostic);
  const { csvHeader, csvReport } = await import('../../corpus/reports/csv');
  // Excel needs a BOM to read a file as UTF-8, but programs on a pipe do not expect one.
  const mark = isRedirectedToFile() ? '\ufeff' : '';
  return { opening: () => mark + csvHeader(fields), results: csvReport };
}
