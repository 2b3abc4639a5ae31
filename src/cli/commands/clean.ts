import { type Command, Option } from 'commander';
import { relative } from 'node:path';
import { nameOf } from '../../base/files';
import { quoteArgument } from '../../base/shell';
import { count, withCommas } from '../../base/wording';
import { clean, type Cleaned } from '../../corpus/clean';
import { type Plan, planCleaning } from '../../corpus/plan';
import { finishReplacing } from '../../formats/folder/staging';
import { isDataset, isFolder } from '../../formats/format';
import { resolveOutput } from '../../formats/output';
import { PROSE_FORMATS, type ProseFormat } from '../../text/span';
import {
  addReportOptions,
  inputsBesideReport,
  openReport,
  type ReportFlags,
} from '../options/reportOptions';
import { addRowOptions, scanningOf, settingsFilesOf } from '../options/rowOptions';
import { numberUpTo } from '../options/values';
import { describeDuration, withRowProgress } from '../output/progress';
import { EXIT_ERROR, printDiagnostic } from '../output/terminal';

interface CleanFlags extends ReportFlags {
  write?: boolean;
  diff?: boolean;
  to?: ProseFormat;
  force?: boolean;
  dropAbove?: number;
  log?: string | false;
}

export function registerClean(program: Command): void {
  const command = program
    .command('clean')
    .summary('print a document or a dataset without its noise')
    .description(
      'Prints a document or a dataset without its noise. Every other byte stays as it is. ' +
        'Web pages, PDF and WARC are converted instead. ' +
        'If a run over a dataset is cut off, the same command resumes it.',
    )
    .argument('<path...>', 'documents, datasets, folders, web addresses, or - for standard input')
    .option('-o, --output <path>', 'write to this file or folder instead')
    .addOption(new Option('--write', 'replace the inputs in place').conflicts('output'))
    .addOption(
      new Option('--diff', 'print a unified diff, and write nothing').conflicts([
        'output',
        'write',
        'log',
      ]),
    )
    .addOption(
      new Option('--to <format>', 'what HTML is converted to (default: markdown)').choices(
        PROSE_FORMATS,
      ),
    )
    .option(
      '--front-matter',
      'start a page with its title, author, date and address as YAML; with --tidy, make it a note',
    )
    .option('--force', 'clean a document even if no body would be left of it')
    .option(
      '--drop-above <fraction>',
      'drop the rows whose noiseFraction is over this',
      numberUpTo(1),
    )
    .option(
      '--log <path>',
      'record what is removed, for winnow restore: a file, or for shards a folder (default: for --write, in your state folder)',
    )
    .option('--no-log', 'keep no way to undo --write');
  addRowOptions(addReportOptions(command)).action(run);
}

async function run(paths: string[], flags: CleanFlags): Promise<void> {
  const log = flags.log || undefined;
  const editing = flags.write ? 'in place' : undefined;
  const inputs = await inputsBesideReport(paths, { ...flags, editing });
  const reporter = await openReport(inputs, flags);
  const plan = await planCleaning(inputs, {
    ...flags,
    log,
    settingsFiles: settingsFilesOf(flags),
    onNotice: printDiagnostic,
  });
  const [first] = plan.jobs;
  if (plan.isSingle && !flags.diff) {
    const output = await resolveOutput(first.input, first);
    if (isFolder(first.input) && (await finishReplacing(output))) {
      const message = `An earlier run had scored all of ${paths[0]}. Its files are now in place.`;
      return printDiagnostic(message);
    }
  }
  const scanning = await scanningOf(inputs, { ...flags, repeatsPath: plan.repeatsPath });
  const keepsHistory = flags.log !== false;
  const cleaning = { ...flags, keepsHistory, ...(reporter?.watch(scanning) ?? scanning) };
  const hasRows = !plan.isSingle || isDataset(first.input);
  const printsToTerminal = process.stdout.isTTY && !flags.output && !flags.write;
  const cleaned = await withRowProgress(
    hasRows && !printsToTerminal ? 'Cleaning' : undefined,
    (listener) => clean(plan, { ...cleaning, ...listener }),
  );
  for (const path of cleaned.spared)
    printDiagnostic(
      `No body would be left of ${nameOf(path)}, so it was kept as it is. Give --force to clean it anyway.`,
    );
  if (!hasRows && cleaned.spared.length > 0) process.exitCode = EXIT_ERROR;
  if (!plan.isSingle) printDiagnostic(describeFiles(cleaned));
  const { tally } = cleaned;
  if (hasRows) {
    const time = describeDuration(performance.now());
    printDiagnostic(`${tally.toString()}, in ${time}. ${tally.describeNoise()}`);
  }
  if (keepsHistory && cleaned.replaced.length > 0)
    printDiagnostic(`To undo this, run: ${undoCommand(plan, cleaned, log)}`);
  await reporter?.write(tally);
}

function undoCommand({ root }: Plan, { replaced }: Cleaned, log?: string): string {
  const paths = log && root ? [relative('.', root) || '.'] : replaced;
  const words = [...paths.map((path) => path.replace(/^-/, './-')), ...(log ? ['--log', log] : [])];
  return `winnow restore ${words.map(quoteArgument).join(' ')} --write`;
}

function describeFiles({ files: { done, doneEarlier, failed } }: Cleaned): string {
  const figures = { done, 'done by an earlier run': doneEarlier, failed };
  const parts = Object.entries(figures).flatMap(([words, files]) =>
    files > 0 || words === 'done' ? `${withCommas(files)} ${words}` : [],
  );
  return `${count(done + doneEarlier + failed, 'file')}: ${parts.join(', ')}.`;
}
