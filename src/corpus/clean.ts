import { onExit } from 'signal-exit';
import { UserError } from '../base/errors';
import { runKey } from '../engine/identity';
import { isDataset } from '../formats/format';
import { type Cleaning, type CleaningRun, startFile } from './cleanFile';
import { openHistory } from './cleanOutput';
import { CLEAN_STATUSES, type CleanStatus } from './cleanStatus';
import { makeCopy } from './copies';
import { editCard } from './datasetCard';
import { removeMarks } from './doneMark';
import type { Plan } from './plan';
import { Tally } from './tally';
import { runTasks } from './tasks';

export interface Cleaned {
  tally: Tally<CleanStatus>;
  files: { done: number; doneEarlier: number; failed: number };
  /** The inputs that this run changed in place, by the paths that the user gave. */
  replaced: string[];
  /** The documents that were left as they are, since no body would be left. */
  spared: string[];
}

/** Writes each input without its noise, whole or not at all. A dataset's run resumes if it is cut off. */
export async function clean(plan: Plan, cleaning: Cleaning): Promise<Cleaned> {
  const { jobs, isSingle } = plan;
  const { dropAbove, overview, onNotice, onError } = cleaning;
  // A folder may hold documents beside its shards. They are cleaned but never dropped, so they are
  // no error.
  const document = jobs.find(({ input }) => !isDataset(input) && !input.folder);
  if (dropAbove !== undefined && document) {
    const what = isSingle ? 'this' : document.input.path;
    throw new UserError(`--drop-above drops the rows of a dataset, and ${what} is one document.`);
  }
  const tally = new Tally<CleanStatus>(CLEAN_STATUSES);
  const files = { done: 0, doneEarlier: 0, failed: 0 };
  const [replaced, spared] = [new Set<string>(), new Set<string>()];
  const history = cleaning.keepsHistory ? await openHistory(plan, cleaning) : undefined;
  let scorerKey: Promise<string> | undefined;
  const run: CleaningRun = {
    plan,
    history,
    scorerKey: () => (scorerKey ??= runKey(cleaning)),
    addTotals(totals, when) {
      for (const path of totals.spared) spared.add(path);
      tally.merge(totals.tally);
      if (totals.overview) overview?.merge(totals.overview);
      files[when]++;
    },
    onReplaced: (input) => replaced.add(input.folder ?? input.path),
  };

  const fail = (error: UserError): void => {
    if (isSingle || !onError) throw error;
    files.failed++;
    onError(error);
  };
  const forgetExit = onExit((_, signal) => {
    const canResume = scorerKey !== undefined;
    if (signal && canResume) onNotice?.('Stopped. The same command resumes the run.');
  });
  try {
    await runTasks(jobs, (job) => startFile(job, cleaning, run), { ...cleaning, onError: fail });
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
