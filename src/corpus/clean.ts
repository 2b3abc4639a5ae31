import { once } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { onExit } from 'signal-exit';
import type { Sink } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { failAs, isStandardOutput } from '../base/files';
import { sweepPartials } from '../base/partialPaths';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import { identifyScorer, resultsKey } from '../engine/identity';
import { isConverted, isDataset, type Input, type Output } from '../formats/format';
import { readPieces } from '../formats/input';
import { refuseToOverwrite, resolveOutput } from '../formats/output';
import { refuseUnreadable } from '../formats/registry';
import { type Change, describeProblem, hasText } from '../formats/row';
import { DoneMark, removeMarks } from './doneMark';
import { type Decided, type Fate, fateOf, FATES, outcomeOf } from './fates';
import type { Journal } from './journal';
import type { Pass, Result } from './pipeline';
import { type Job, makeCopy, type Plan } from './plan';
import type { Recorder } from './removals/log';
import { Overview, type StoredOverview } from './reports/overview';
import { openRewrite } from './rewrite';
import { type Scanning, settingsOf } from './scan';
import { type StoredTally, Tally, UNSUPPORTED } from './tally';
import { runTasks, type Task } from './tasks';

export interface Cleaning extends Scanning {
  /** Drops the rows whose `noiseFraction` is over this. */
  dropAbove?: number;
  /** Replaces a file even if nothing would be left of it. */
  force?: boolean;
  /** Prints what would change, and writes nothing. */
  diff?: boolean;
  /** Where the scores of earlier runs come from, in place of journals and marks. */
  recall?: Pass['recall'];
}

export interface Cleaned {
  tally: Tally<Fate>;
  files: { done: number; doneEarlier: number; failed: number };
}

/** What a finished file adds to the totals and to the report. */
interface Figures {
  tally: StoredTally;
  overview?: StoredOverview;
}

/** Writes each input without its noise, whole or not at all. A dataset's run resumes if it is cut off. */
export async function clean(plan: Plan, cleaning: Cleaning): Promise<Cleaned> {
  const { jobs, isSingle } = plan;
  const { dropAbove, overview, onNotice, onError } = cleaning;
  const document = jobs.find(({ input }) => !isDataset(input));
  if (dropAbove !== undefined && document) {
    const what = isSingle ? 'this' : document.input.path;
    throw new UserError(`--drop-above drops the rows of a dataset, and ${what} is one document.`);
  }
  const tally = new Tally<Fate>(FATES);
  const files = { done: 0, doneEarlier: 0, failed: 0 };
  const add = (figures: Figures, heading: keyof typeof files): void => {
    tally.merge(figures.tally);
    if (figures.overview) overview?.merge(figures.overview);
    files[heading]++;
  };
  const scorer = once(async () => resultsKey(await identifyScorer(cleaning), cleaning.engine));
  let canResume = false;

  async function start(job: Job): Promise<Task | undefined> {
    const { input, log } = job;
    if (!input.asked) refuseUnreadable(input);
    const output = await outputOf(job, isSingle, cleaning);
    const decider = await cleaning.deciderFor(input);
    const resumes = !cleaning.recall && output.workBase && (isDataset(input) || job.mark);
    const settings = resumes && [await scorer(), settingsOf(cleaning, decider)];
    canResume ||= Boolean(resumes);
    const written = [output.target!, ...(log ? [log] : [])];
    const { fields, fieldFormat, isFieldHtml, codec, strict } = input;
    const how = [fields, fieldFormat, isFieldHtml, codec.name, strict, dropAbove, job.to];
    const mark =
      resumes && job.mark
        ? new DoneMark<Figures>(job.mark, input.path, written, [settings, how])
        : undefined;
    const earlier = await mark?.read();
    if (earlier && (!overview || earlier.overview?.seed === overview.seed)) {
      await removeMarks([`${output.workBase}.winnow-resume`]);
      return void add(earlier, 'doneEarlier');
    }

    if (log !== undefined) await checkLog(log, job, output);
    const journal =
      resumes && isDataset(input) ? await openJournal(output, settings, cleaning) : undefined;
    const figures = {
      tally: new Tally<Fate>(FATES),
      overview: overview && new Overview(overview.seed),
    };
    // Reading runs many small files ahead of writing, and they need not all be open.
    let opened: Promise<Sink<Change>> | undefined;
    const sink = (): Promise<Sink<Change>> => (opened ??= openSink(output, log, cleaning));
    if (isSingle) await sink();
    let succeeded = false;
    return {
      source: readPieces(input),
      ...askedOf(cleaning),
      isAlone: jobs.length === 1 && !isDataset(input),
      recall: journal ? (row) => journal.recall(row) : cleaning.recall,
      repeats: cleaning.repeats,
      openDecider: () => decider,
      async write(results) {
        const changes = decideRow(results, { ...cleaning, ...figures, output, journal, isSingle });
        for (const change of changes) await (await sink()).write(change);
      },
      async finish(notices) {
        if (output.inPlace && isDataset(input) && !cleaning.force)
          refuseEmptying(input, figures.tally);
        await (await sink()).finish();
        await (await sink()).publish();
        succeeded = true;
        const stored = { tally: figures.tally, overview: figures.overview?.toJSON() };
        await mark?.write(stored);
        add(stored, 'done');
        // A review cannot tell which of its rows are gone unless it has seen them all.
        const told = journal?.recalled
          ? [`Resumed after ${count(journal.recalled, 'row')} that an earlier run had scored.`]
          : notices;
        for (const notice of told) onNotice?.(notice);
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
  } finally {
    forgetExit();
  }
  if (files.failed === 0) await removeMarks(plan.passingMarks);
  return { tally, files };
}

interface Deciding extends Cleaning {
  output: Output;
  isSingle: boolean;
  tally: Tally<Fate>;
  journal?: Journal;
}

function decideRow(results: Result[], deciding: Deciding): Change[] {
  const { output, isSingle, tally, overview, journal, onNotice } = deciding;
  const { row } = results[0].piece;
  if (!row) return results.map(({ piece }) => ({ piece }));
  deciding.onRow?.(row, results[0].report !== undefined);
  const isDocument = !isDataset(output.input);
  const decided = results.map((result): Decided | undefined => {
    const { row } = result.piece;
    if (row?.problem) onNotice?.(describeProblem(row));
    if (!hasText(row)) return undefined;
    const outcome = result.outcome ?? outcomeOf(result);
    if (!result.outcome) journal?.record(row, outcome);
    return { ...outcome, text: row.text, mainParts: row.mainParts };
  });
  const texts = decided.flatMap((text) => text ?? []);

  let fate = fateOf(results, texts, deciding.dropAbove);
  if (fate === 'emptied' && output.inPlace && row.isFile && !deciding.force) {
    const message = `All of ${row.path} looks like noise, so it was kept. Give --force to empty it.`;
    if (isDocument && isSingle) throw new UserError(message);
    onNotice?.(message);
    fate = 'unchanged';
  }
  const notices = isDocument && fate !== 'unchanged' ? results[0].report?.notices : row.notices;
  for (const { message } of notices ?? []) onNotice?.(`${row.path}: ${message}`);
  tally.add(fate, texts);
  return results.map(({ piece }, i) => {
    const [text, drop] = [decided[i], fate === 'dropped'];
    if (text) overview?.add(piece.row!, text, drop);
    return { piece, drop, edits: drop || fate === 'unchanged' ? [] : text?.edits };
  });
}

function refuseEmptying({ path }: Input, tally: Tally<Fate>): void {
  const lost = tally.of('dropped') + tally.of('emptied');
  if (lost === 0 || lost < tally.judged + tally.of(UNSUPPORTED)) return;
  throw new UserError(
    `No text of ${path} would be left, so it was kept. Give --force to empty it.`,
  );
}

async function outputOf(job: Job, isSingle: boolean, { diff }: Cleaning): Promise<Output> {
  const { input, to } = job;
  if (diff) {
    const checkUnchanged = (): Promise<void> => Promise.resolve();
    return { input, to, inPlace: false, isRereadable: false, checkUnchanged };
  }
  for (const path of isSingle ? [] : [job.output, job.log]) {
    if (path) await mkdir(dirname(path), { recursive: true }).catch(failAs(`Cannot write ${path}`));
  }
  return resolveOutput(input, job);
}

/** Journals, logs and diffs load late, as their libraries would slow every start. */
async function openJournal(
  { workBase }: Output,
  settings: unknown,
  { onNotice }: Cleaning,
): Promise<Journal> {
  const journal = await (await import('./journal')).Journal.open(workBase!, settings);
  if (journal.isStale) onNotice?.('An earlier run had other settings, so this one starts afresh.');
  return journal;
}

async function openSink(
  output: Output,
  log: string | undefined,
  { diff }: Cleaning,
): Promise<Sink<Change>> {
  if (diff) return (await import('./reports/diff')).openDiff(output);
  if (log === undefined) return openRewrite(output);
  const { createRemovalLog } = await import('./removals/log');
  await sweepPartials(log);
  return openRewrite(output, await createRemovalLog(log, await recorderOf(output.input)));
}

async function recorderOf(input: Input): Promise<Recorder> {
  return input.format.isBinary
    ? (await import('./removals/parquet')).recordParquet(input)
    : (await import('./removals/log')).recordBytes(input);
}

async function isOriginalOf(log: string, input: Input): Promise<boolean> {
  const { original } = await (await import('./removals/log')).openRemovalLog(log);
  const recorder = await recorderOf(input);
  try {
    for await (const piece of readPieces(input))
      if (!piece.hasMore) await recorder.record({ piece });
    return recorder.digest() === original;
  } finally {
    await recorder.close?.();
  }
}

async function checkLog(log: string, job: Job, { input, target, inPlace }: Output): Promise<void> {
  if (isStandardOutput(log)) throw new UserError('--log needs a file.');
  if (isConverted(input)) {
    throw new UserError(
      '--log cannot undo a conversion from HTML or WARC, which keeps its source anyway.',
    );
  }
  await refuseToOverwrite(log, [input.path, target]);
  // A run that was killed may have published the log and not the file.
  if (inPlace && existsSync(log) && !(job.mark && (await isOriginalOf(log, input)))) {
    throw new UserError(
      `${log} exists, and may be the only way back to an original. Give another name.`,
    );
  }
}
