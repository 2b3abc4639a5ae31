import { once } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { onExit } from 'signal-exit';
import type { Sink } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import { runKey } from '../engine/identity';
import { isDataset, type Input } from '../formats/format';
import { readSource } from '../formats/input';
import { refuseUnreadable } from '../formats/registry';
import type { Change } from '../formats/row';
import { outputOf, openJournal, openSink, logOf, openHistory } from './cleanOutput';
import { decideRow } from './cleanRow';
import { type CleanStatus, CLEAN_STATUSES } from './cleanStatus';
import { makeCopy } from './copies';
import { editCard } from './datasetCard';
import { DoneMark, removeMarks } from './doneMark';
import type { Pass } from './pipeline';
import type { FileJob, Plan } from './plan';
import { Overview, type StoredOverview } from './reports/overview';
import { type Scanning, settingsOf } from './scan';
import { type StoredTally, Tally, UNSUPPORTED } from './tally';
import { runTasks, type Task } from './tasks';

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

export interface Cleaned {
  tally: Tally<CleanStatus>;
  files: { done: number; doneEarlier: number; failed: number };
  /** The inputs that this run changed in place, by the paths that the user gave. */
  replaced: string[];
  /** The documents that were left as they are, since no body would be left. */
  spared: string[];
}

const CHANGES = ['cleaned', 'emptied', 'dropped'] as const;

/** What a finished file adds to the totals and to the report. */
interface FileTotals {
  tally: StoredTally;
  overview?: StoredOverview;
  spared: string[];
}

/** Writes each input without its noise, whole or not at all. A dataset's run resumes if it is cut off. */
export async function clean(plan: Plan, cleaning: Cleaning): Promise<Cleaned> {
  const { jobs, isSingle } = plan;
  const { dropAbove, overview, onNotice, onError } = cleaning;
  // The documents beside a folder's shards are cleaned, and never dropped.
  const document = jobs.find(({ input }) => !isDataset(input) && !input.folder);
  if (dropAbove !== undefined && document) {
    const what = isSingle ? 'this' : document.input.path;
    throw new UserError(`--drop-above drops the rows of a dataset, and ${what} is one document.`);
  }
  const tally = new Tally<CleanStatus>(CLEAN_STATUSES);
  const files = { done: 0, doneEarlier: 0, failed: 0 };
  const [replaced, spared] = [new Set<string>(), new Set<string>()];
  const history = cleaning.keepsHistory ? await openHistory(plan, cleaning) : undefined;
  const add = (figures: FileTotals, group: keyof typeof files): void => {
    for (const path of figures.spared) spared.add(path);
    tally.merge(figures.tally);
    if (figures.overview) overview?.merge(figures.overview);
    files[group]++;
  };
  const scorer = once(() => runKey(cleaning));
  let canResume = false;

  async function start(job: FileJob): Promise<Task | undefined> {
    const { input } = job;
    if (!input.asked) refuseUnreadable(input);
    const output = await outputOf(job, isSingle, cleaning.diff);
    const decider = await cleaning.deciderFor(input);
    const resumes = !cleaning.recall && output.workBase && (isDataset(input) || job.mark);
    const settings = resumes && [await scorer(), settingsOf(cleaning, decider)];
    canResume ||= Boolean(resumes);
    const written = [output.target!, ...(job.log ? [job.log] : [])];
    const { fields, fieldFormat, isFieldHtml, codec, strict } = input;
    const fileSettings = [
      fields,
      fieldFormat,
      isFieldHtml,
      input.pageOptions,
      input.frontMatter,
      codec.name,
      strict,
      dropAbove,
      job.to,
      cleaning.force,
    ];
    const mark =
      resumes && job.mark
        ? new DoneMark<FileTotals>(job.mark, input.path, written, [settings, fileSettings])
        : undefined;
    const earlier = await mark?.read();
    if (earlier && (!overview || earlier.overview?.seed === overview.seed)) {
      await removeMarks([`${output.workBase}.winnow-resume`]);
      return void add(earlier, 'doneEarlier');
    }

    const log = await logOf(job, output, history);
    const journal =
      resumes && isDataset(input) ? await openJournal(output, settings, cleaning) : undefined;
    const figures = {
      tally: new Tally<CleanStatus>(CLEAN_STATUSES),
      overview: overview && new Overview(overview.seed),
      spared: [] as string[],
    };
    // Opened on first write: many small files are read ahead, and should not all be open at once.
    let opened: Promise<Sink<Change>> | undefined;
    const sink = (): Promise<Sink<Change>> =>
      (opened ??= cleaning.diff
        ? import('./reports/diff').then(({ openDiff }) => openDiff(output))
        : openSink(output, log));
    if (isSingle) await sink();
    const deciding = { ...cleaning, ...figures, output, journal };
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
        isNote: input.frontMatter && output.to !== 'text',
      },
      repeats: cleaning.repeats,
      openDecider: () => decider,
      async write(results) {
        for (const change of decideRow(results, deciding)) await (await sink()).write(change);
      },
      async finish(notices) {
        figures.tally.refuseAllMalformed(input.path);
        if (output.inPlace && isDataset(input) && !cleaning.force)
          refuseEmptying(input, figures.tally);
        await (await sink()).finish();
        await (await sink()).publish();
        succeeded = true;
        if (output.inPlace && CHANGES.some((status) => figures.tally.of(status) > 0))
          replaced.add(input.folder ?? input.path);
        const stored = { ...figures, overview: figures.overview?.toJSON() };
        await mark?.write(stored);
        add(stored, 'done');
        // A resumed run skips rows, so the review's notice about missing rows would be wrong.
        const messages = journal?.recalled
          ? [`Resumed after ${count(journal.recalled, 'row')} that an earlier run had scored.`]
          : notices;
        for (const notice of messages) onNotice?.(notice);
      },
      async close() {
        await (await opened?.catch(() => undefined))?.close();
        await journal?.close(succeeded);
        if (journal && existsSync(journal.path))
          onNotice?.(
            `The scores so far are kept in ${journal.path}, for the same command to resume.`,
          );
      },
    };
  }

  const fail = (error: UserError): void => {
    if (isSingle || !onError) throw error;
    files.failed++;
    onError(error);
  };
  const forgetExit = onExit((_, signal) => {
    if (signal && canResume) onNotice?.('Stopped. The same command resumes the run.');
  });
  try {
    await runTasks(jobs, start, { ...cleaning, onError: fail });
    for (const copy of plan.copies) await makeCopy(copy).catch(fail);
    for (const card of plan.cards.filter(({ write }) => !write || tally.of('dropped') > 0)) {
      if (await editCard(card, cleaning.diff, history).catch(fail))
        onNotice?.(
          `${card.output ?? card.input.path}: its counts of rows are now splits_before_cleaning.`,
        );
    }
  } finally {
    forgetExit();
    await history?.close();
  }
  if (files.failed === 0) await removeMarks(plan.temporaryMarks);
  return { tally, files, replaced: [...replaced], spared: [...spared] };
}

function refuseEmptying({ path }: Input, tally: Tally<CleanStatus>): void {
  const lost = tally.of('dropped') + tally.of('emptied');
  if (lost === 0 || lost < tally.judged + tally.of(UNSUPPORTED)) return;
  throw new UserError(
    `No text of ${path} would be left, so it was kept. Give --force to empty it.`,
  );
}
