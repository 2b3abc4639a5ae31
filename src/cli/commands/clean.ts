import { type Command, InvalidArgumentError, Option } from 'commander';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { onExit } from 'signal-exit';
import { version } from '../../../package.json';
import type { Sink } from '../../base/atomicWrite';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { isStandardOutput } from '../../base/files';
import { sweepPartials } from '../../base/partialPaths';
import { type CleanedPiece, cleanPieces, type Fate, FATES } from '../../corpus/clean';
import type { Journal } from '../../corpus/journal';
import { writeChanges } from '../../corpus/rewrite';
import { countRows, Tally } from '../../corpus/rowCounts';
import { codecFor } from '../../formats/bytes/codec';
import { finishReplacing } from '../../formats/folderSink';
import { type Change, describeProblem } from '../../formats/format';
import { isDataset, readPieces } from '../../formats/input';
import { type Destination, planDestination, refuseToOverwrite } from '../../formats/output';
import { tableFormatOf } from '../../formats/registry';
import { engineOptions } from '../options/engineOptions';
import { addRowOptions, type Reporter, reporterFor, type RowFlags } from '../options/rowOptions';
import { describeDuration, withRowProgress } from '../output/progress';
import { printDiagnostic } from '../output/terminal';

interface CleanFlags extends RowFlags {
  output?: string;
  write?: boolean;
  force?: boolean;
  dropAbove?: number;
  log?: string;
}

export function registerClean(program: Command): void {
  const command = program
    .command('clean')
    .summary('print a document or a dataset without its noise')
    .description(
      'Prints a document or a dataset without its noise. Every other byte stays as it is. ' +
        'If a run over a dataset is cut off, the same command resumes it.',
    )
    .argument('<path>', 'a document, a dataset, a folder, or - for standard input')
    .option('-o, --output <path>', 'write to this file or folder instead')
    .addOption(new Option('--write', 'replace the input in place').conflicts('output'))
    .option('--force', 'replace a file even if nothing would be left of it')
    .option(
      '--drop-above <fraction>',
      'drop the rows whose noiseFraction is over this',
      parseFraction,
    )
    .option('--log <file>', 'record what is removed, for winnow restore');
  addRowOptions(command).action(clean);
}

async function clean(path: string, flags: CleanFlags): Promise<void> {
  const destination = await planDestination(path, flags);
  if (await finishReplacing(destination)) {
    return printDiagnostic(`An earlier run had scored all of ${path}. Its files are now in place.`);
  }
  const reporter = await reporterFor(path, flags);
  await ((await isDataset(path, flags)) ? cleanDataset : cleanDocument)(
    destination,
    reporter,
    flags,
  );
}

async function cleanDocument(
  destination: Destination,
  { report }: Reporter,
  flags: CleanFlags,
): Promise<void> {
  const { input } = destination;
  if (flags.dropAbove !== undefined) {
    throw new UserError('--drop-above drops the rows of a dataset, and this is one document.');
  }
  const cleaning = { engine: engineOptions(flags), method: flags.method, report, alone: true };
  async function* changes(): AsyncGenerator<Change> {
    for await (const change of cleanPieces(readPieces(input, flags), cleaning)) {
      if (needsForce(change, destination, flags)) throw new UserError(keptMessage(input));
      for (const { message } of change.report!.notices) printDiagnostic(`${input}: ${message}`);
      yield change;
    }
  }
  await writeChanges(changes(), destination, flags, await openLog(destination, flags));
}

async function cleanDataset(
  destination: Destination,
  reporter: Reporter,
  flags: CleanFlags,
): Promise<void> {
  const { input, target } = destination;
  const journal = await openJournal(destination, reporter, flags);
  const { method, dropAbove } = flags;
  const cleaning = {
    engine: engineOptions(flags),
    method,
    report: reporter.report,
    dropAbove,
    journal,
  };
  const tally = new Tally<Fate>(FATES);
  const label = target === undefined && process.stdout.isTTY ? undefined : 'Cleaning';
  let succeeded = false;
  const forgetExit = onExit((_, signal) => {
    if (signal && journal) printDiagnostic('Stopped. The same command resumes the run.');
  });
  try {
    await withRowProgress(label, async (advance) => {
      async function* changes(): AsyncGenerator<Change> {
        for await (const change of cleanPieces(readPieces(input, flags), cleaning)) {
          const { piece, fate, report } = change;
          const isKept = needsForce(change, destination, flags);
          if (isKept) printDiagnostic(keptMessage(piece.row!.path));
          if (fate === 'malformed') printDiagnostic(describeProblem(piece.row!));
          if (fate) tally.add(isKept ? 'unchanged' : fate);
          if (piece.row) advance(piece.row, report !== undefined);
          yield isKept ? { piece } : change;
        }
      }
      await writeChanges(changes(), destination, flags, await openLog(destination, flags));
    });
    succeeded = true;
  } finally {
    forgetExit();
    await journal?.close(succeeded);
  }
  // A review cannot tell which of its rows are gone unless it has seen them all.
  const notices = journal?.recalled
    ? [`Resumed after ${countRows(journal.recalled)} that an earlier run had scored.`]
    : (reporter.review?.notices() ?? []);
  for (const notice of notices) printDiagnostic(notice);
  printDiagnostic(`${tally.toString()}, in ${describeDuration(performance.now())}.`);
}

function needsForce(
  { piece, fate }: CleanedPiece,
  { inPlace }: Destination,
  flags: CleanFlags,
): boolean {
  return inPlace && fate === 'emptied' && piece.row?.isFile === true && !flags.force;
}

function keptMessage(path: string): string {
  return `All of ${path} looks like noise, so it was kept. Give --force to empty it.`;
}

async function openJournal(
  { workBase }: Destination,
  { threshold, review }: Reporter,
  { method, kinds, profile, encoder, device, kept = new Set(), exclude = [] }: CleanFlags,
): Promise<Journal | undefined> {
  if (!workBase) return undefined;
  const fitted = await readFile(profile).then(sha256, () => profile);
  const scoring = [version, method, fitted, encoder, device];
  const settings = [scoring, threshold, kinds, [...kept].sort(), exclude, review?.digest];
  const journal = await (await import('../../corpus/journal')).Journal.open(workBase, settings);
  if (journal.isStale)
    printDiagnostic('An earlier run had other settings, so this one starts afresh.');
  return journal;
}

async function openLog(
  destination: Destination,
  flags: CleanFlags,
): Promise<Sink<Change> | undefined> {
  const { input, target, inPlace, isFolder } = destination;
  const { log } = flags;
  if (log === undefined) return undefined;
  if (isStandardOutput(log)) throw new UserError('--log needs a file.');
  if (!isFolder && tableFormatOf(input, flags.inputFormat) === 'parquet') {
    throw new UserError('--log cannot be used with Parquet. Keep the original, and give -o FILE.');
  }
  await refuseToOverwrite(log, [input, target]);
  if (inPlace && existsSync(log)) {
    throw new UserError(
      `${log} exists, and may be the only way back to an original. Give another name.`,
    );
  }
  await sweepPartials(log);
  const { createRemovalLog } = await import('../../corpus/removalLog');
  return createRemovalLog(log, destination, codecFor(flags.encoding));
}

function parseFraction(value: string): number {
  const fraction = value.trim() === '' ? NaN : Number(value);
  if (fraction >= 0 && fraction <= 1) return fraction;
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}
