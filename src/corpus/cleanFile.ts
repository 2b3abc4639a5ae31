import { existsSync } from 'node:fs';
import { lazySink, type Sink } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import { noteOptionsOf } from '../formats/documents/note';
import { type Input, isDataset } from '../formats/format';
import { readSource } from '../formats/input';
import { refuseUnreadable } from '../formats/registry';
import type { Change } from '../formats/row';
import { logOf, openJournal, openSink, outputOf } from './cleanOutput';
import { decideRow } from './cleanRow';
import { CLEAN_STATUSES, type CleanStatus } from './cleanStatus';
import { DoneMark, removeMarks } from './doneMark';
import type { Pass } from './pipeline';
import type { FileJob, Plan } from './plan';
import type { History } from './removals/history';
import { Overview, type StoredOverview } from './reports/overview';
import { type Scanning, settingsOf } from './scan';
import { type StoredTally, Tally, UNSUPPORTED } from './tally';
import type { Task } from './tasks';

export interface Cleaning extends Scanning {
  /** Drops the rows whose `noiseFraction` is over this. */
  dropAbove?: number;
  /** Cleans a document even if no body would be left, and lets a dataset be emptied in place. */
  force?: boolean;
  /** Logs an in-place clean in Winnow's history, unless the user named a log. */
  keepsHistory?: boolean;
  /** Prints what would change, and writes nothing. */
  diff?: boolean;
  /** Supplies scores from an earlier run. When given, journals and done marks are not used. */
  recall?: Pass['recall'];
}

/** What a finished file adds to the totals and to the report. */
export interface FileTotals {
  tally: StoredTally;
  overview?: StoredOverview;
  spared: string[];
}

/** What all the files of one run share. */
export interface CleaningRun {
  plan: Plan;
  history?: History;
  /** A hash of the code and models. It is asked for only by files that can be resumed. */
  scorerKey(): Promise<string>;
  addTotals(totals: FileTotals, when: 'done' | 'doneEarlier'): void;
  /** Called for an input that was changed in place. */
  onReplaced(input: Input): void;
}

const CHANGES = ['cleaned', 'emptied', 'dropped'] as const;

/** Returns the task that cleans one file, or undefined if an earlier run has finished it. */
export async function startFile(
  job: FileJob,
  cleaning: Cleaning,
  run: CleaningRun,
): Promise<Task | undefined> {
  const { input } = job;
  const { overview, onNotice } = cleaning;
  const { jobs, isSingle } = run.plan;
  if (!input.asked) refuseUnreadable(input);
  const output = await outputOf(job, isSingle, cleaning.diff);
  const decider = await cleaning.deciderFor(input);
  const canResume = !cleaning.recall && output.workBase && (isDataset(input) || job.mark);
  const settings = canResume && [await run.scorerKey(), settingsOf(cleaning, decider)];
  const written = [output.target!, ...(job.log ? [job.log] : [])];
  const mark =
    canResume && job.mark
      ? new DoneMark<FileTotals>(job.mark, input.path, written, [
          settings,
          fileSettingsOf(job, cleaning),
        ])
      : undefined;
  const earlier = await mark?.read();
  if (earlier && (!overview || earlier.overview?.seed === overview.seed)) {
    await removeMarks([`${output.workBase}.winnow-resume`]);
    return void run.addTotals(earlier, 'doneEarlier');
  }

  const log = await logOf(job, output, run.history);
  const journal =
    canResume && isDataset(input)
      ? await openJournal(output, [settings, input.frontMatter, output.to], cleaning)
      : undefined;
  const tally = new Tally<CleanStatus>(CLEAN_STATUSES);
  const totals = { tally, overview: overview && new Overview(overview.seed), spared: [] };
  const open = async (): Promise<Sink<Change>> =>
    cleaning.diff ? (await import('./reports/diff')).openDiff(output) : openSink(output, log);
  const sink = isSingle ? await open() : lazySink(open);
  const rowCleaning = { ...cleaning, ...totals, output, journal };
  let succeeded = false;
  return {
    source: readSource(input),
    ...askedOf(cleaning),
    isAlone: jobs.length === 1 && !isDataset(input),
    recall: journal ? (row) => journal.recall(row) : cleaning.recall,
    isRecallDone: journal && (() => !journal.isRecalling),
    writing: {
      to: output.to,
      force: cleaning.force,
      note: noteOptionsOf({ ...askedOf(cleaning), frontMatter: input.frontMatter, to: output.to }),
    },
    repeats: cleaning.repeats,
    openDecider: () => decider,
    async write(results) {
      for (const change of decideRow(results, rowCleaning)) await sink.write(change);
    },
    async finish(notices) {
      tally.refuseAllMalformed(input.path);
      if (output.inPlace && isDataset(input) && !cleaning.force) refuseEmptying(input, tally);
      await sink.finish();
      await sink.publish();
      succeeded = true;
      if (output.inPlace && CHANGES.some((status) => tally.of(status) > 0)) run.onReplaced(input);
      const stored = { ...totals, overview: totals.overview?.toJSON() };
      await mark?.write(stored);
      run.addTotals(stored, 'done');
      // A resumed run skips rows, so the review's notice about missing rows would be wrong.
      const messages = journal?.recalled
        ? [`Resumed after ${count(journal.recalled, tally.noun)} that an earlier run had scored.`]
        : notices;
      for (const notice of messages) onNotice?.(notice);
    },
    async close() {
      await sink.close();
      await journal?.close(succeeded);
      if (journal && existsSync(journal.path))
        onNotice?.(
          `The scores so far are kept in ${journal.path}, for the same command to resume.`,
        );
    },
  };
}

/** The options that change how a file is read and written, but not how a text is scored. */
function fileSettingsOf({ input, to }: FileJob, { dropAbove, force }: Cleaning): unknown[] {
  const { fields, fieldFormat, isFieldHtml, pageOptions, frontMatter, codec, strict } = input;
  const reading = [fields, fieldFormat, isFieldHtml, pageOptions, frontMatter, codec.name, strict];
  return [...reading, dropAbove, to, force];
}

function refuseEmptying({ path }: Input, tally: Tally<CleanStatus>): void {
  const lost = tally.of('dropped') + tally.of('emptied');
  if (lost === 0 || lost < tally.judged + tally.of(UNSUPPORTED)) return;
  throw new UserError(
    `No text of ${path} would be left, so it was kept. Give --force to empty it.`,
  );
}
