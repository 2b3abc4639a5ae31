import { capitalize } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { onExit } from 'signal-exit';
import type { Sink } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { isStandardOutput } from '../base/files';
import { sweepPartials } from '../base/partialPaths';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import { identifyScorer, resultsKey, type Scoring } from '../engine/identity';
import { isConverted, isDataset, type Output } from '../formats/format';
import { readPieces } from '../formats/input';
import { refuseToOverwrite } from '../formats/output';
import { type Change, describeProblem, hasText, type TextRow } from '../formats/row';
import { isNotEnglish, type Report } from '../scoring/findings';
import { applyEdits } from '../text/edits';
import { planRemoval } from '../text/removal';
import { outside, type Span } from '../text/span';
import type { Journal, Outcome } from './journal';
import { type Decider, type Listener, type Pass, runPipeline } from './pipeline';
import { writeChanges } from './rewrite';
import { RowCounts } from './rowCounts';

const FATES = [
  'cleaned',
  'emptied',
  'dropped',
  'malformed',
  'skipped for an unsupported language',
  'unchanged',
] as const;
export type Fate = (typeof FATES)[number] | 'without text';

export interface Cleaning extends Scoring, Listener {
  decider: Decider;
  /** Drops the rows whose `noiseFraction` is over this. */
  dropAbove?: number;
  /** Replaces a file even if nothing would be left of it. */
  force?: boolean;
  /** The path of a log of removals to write. */
  log?: string;
  /** Where the scores of earlier runs come from, in place of a journal beside the output. */
  recall?: Pass['recall'];
}

/** Writes the input without its noise, whole or not at all. A dataset's run resumes if it is cut off. */
export async function clean(output: Output, cleaning: Cleaning): Promise<RowCounts<Fate>> {
  if (cleaning.dropAbove !== undefined && !isDataset(output.input)) {
    throw new UserError('--drop-above drops the rows of a dataset, and this is one document.');
  }
  const journal = await openJournal(output, cleaning);
  const counts = new RowCounts<Fate>(FATES);
  const forgetExit = onExit((_, signal) => {
    if (signal && journal) cleaning.onNotice?.('Stopped. The same command resumes the run.');
  });
  let succeeded = false;
  try {
    const log = cleaning.log === undefined ? undefined : await openLog(cleaning.log, output);
    await writeChanges(decideChanges(output, cleaning, counts, journal), output, log);
    succeeded = true;
  } finally {
    forgetExit();
    await journal?.close(succeeded);
  }
  // A review cannot tell which of its rows are gone unless it has seen them all.
  const notices = journal?.recalled
    ? [`Resumed after ${count(journal.recalled, 'row')} that an earlier run had scored.`]
    : cleaning.decider.notices();
  for (const notice of notices) cleaning.onNotice?.(notice);
  return counts;
}

async function* decideChanges(
  { input, inPlace }: Output,
  cleaning: Cleaning,
  counts: RowCounts<Fate>,
  journal?: Journal,
): AsyncGenerator<Change> {
  const isAlone = !isDataset(input);
  const pass: Pass = {
    source: readPieces(input),
    ...askedOf(cleaning),
    isAlone,
    recall: journal ? (row) => journal.recall(row) : cleaning.recall,
    openDecider: () => cleaning.decider,
  };
  for await (const { piece, report, outcome: recalled } of runPipeline([pass], cleaning.engine)) {
    const { row } = piece;
    if (row) cleaning.onRow?.(row, report !== undefined);
    if (!hasText(row)) {
      if (row) counts.add(row.problem ? 'malformed' : 'without text');
      if (row?.problem) cleaning.onNotice?.(describeProblem(row));
      yield { piece };
      continue;
    }
    const outcome = recalled ?? outcomeOf(row, report!);
    if (!recalled) journal?.record(row, outcome);
    let fate = fateOf(row, outcome, cleaning);
    if (fate === 'emptied' && inPlace && row.isFile && !cleaning.force) {
      const message = `All of ${row.path} looks like noise, so it was kept. Give --force to empty it.`;
      if (isAlone) throw new UserError(message);
      cleaning.onNotice?.(message);
      fate = 'unchanged';
    }
    for (const { message } of (isAlone ? report!.notices : row.notices) ?? [])
      cleaning.onNotice?.(`${row.path}: ${message}`);
    counts.add(fate);
    if (fate === 'dropped') yield { piece, drop: true };
    else yield { piece, edits: fate === 'unchanged' ? [] : outcome.edits };
  }
}

function outcomeOf({ text, format }: TextRow, report: Report): Outcome {
  const { findings, noiseFraction } = report;
  return {
    edits: planRemoval(text, findings, format),
    noiseFraction,
    notEnglish: isNotEnglish(report),
  };
}

function fateOf(
  { text, mainParts = [] }: TextRow,
  { edits, noiseFraction, notEnglish }: Outcome,
  { dropAbove = 1 }: Cleaning,
): Fate {
  if (noiseFraction > dropAbove) return 'dropped';
  if (edits.length === 0) return notEnglish ? 'skipped for an unsupported language' : 'unchanged';
  const isBlank = ({ start, end }: Span): boolean => text.slice(start, end).trim() === '';
  const losesPart = mainParts.some((part) => outside([part], edits).every(isBlank));
  return losesPart || applyEdits(text, edits).trim() === '' ? 'emptied' : 'cleaned';
}

/** Journals and logs load late, as their schemas would slow every start. */
async function openJournal(
  { input, workBase }: Output,
  cleaning: Cleaning,
): Promise<Journal | undefined> {
  const { engine, decider, recall } = cleaning;
  if (!workBase || !isDataset(input) || recall) return undefined;
  const settings = [
    await resultsKey(await identifyScorer(cleaning), engine),
    engine.device,
    decider.rules,
    cleaning.tidy,
  ];
  const journal = await (await import('./journal')).Journal.open(workBase, settings);
  if (journal.isStale)
    cleaning.onNotice?.('An earlier run had other settings, so this one starts afresh.');
  return journal;
}

async function openLog(log: string, output: Output): Promise<Sink<Change>> {
  const { input, target, inPlace } = output;
  if (isStandardOutput(log)) throw new UserError('--log needs a file.');
  if (isConverted(input)) {
    throw new UserError('--log cannot undo a conversion from HTML, which keeps its source anyway.');
  }
  if (input.format.isBinary) {
    throw new UserError(
      `--log cannot be used with ${capitalize(input.format.name)}. Keep the original, and give -o FILE.`,
    );
  }
  await refuseToOverwrite(log, [input.path, target]);
  if (inPlace && existsSync(log)) {
    throw new UserError(
      `${log} exists, and may be the only way back to an original. Give another name.`,
    );
  }
  await sweepPartials(log);
  return (await import('./removalLog')).createRemovalLog(log, input);
}
