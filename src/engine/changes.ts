import { isEqual } from 'es-toolkit';
import { type Analysis, moveSentence, type ScoredSentence } from '../scoring/analysis';
import type { TextEdit } from '../text/edits';
import { type Columns, fromColumns, toColumns } from './columns';

/** An analysis, encoded as its difference from the analysis before an edit. */
export interface AnalysisChange extends Omit<Analysis, 'sentences'> {
  /** The sentences in order. A number N stands for the next N sentences of `changed`. */
  runs: (UnchangedRun | number)[];
  changed: Columns<ScoredSentence>;
}

/** A run of earlier sentences that are the same apart from their position. */
interface UnchangedRun {
  from: number;
  count: number;
  shift: number;
  blockShift: number;
}

/** Strings are compared this much at a time, which is far faster than by character. */
const STRIDES = [4096, 64, 1];
const MOVING = new Set(['start', 'end', 'markerStart', 'block']);

/** The shortest single edit that turns one text into the other. */
export function editBetween(before: string, after: string): TextEdit {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  for (const step of STRIDES) {
    while (
      head + step <= most &&
      after.slice(head, head + step) === before.slice(head, head + step)
    )
      head += step;
  }
  for (const step of STRIDES) {
    const last = (text: string): string => text.slice(-tail - step, text.length - tail);
    while (head + tail + step <= most && last(before) === last(after)) tail += step;
  }
  return {
    start: head,
    end: before.length - tail,
    newText: after.slice(head, after.length - tail),
  };
}

/** A whole analysis, in the form that is quick to send. */
export function describeWhole({ sentences, ...rest }: Analysis): AnalysisChange {
  return { ...rest, runs: [sentences.length], changed: toColumns(sentences) };
}

/** `earlier` are the sentences of the text that `edit` was made to. */
export function describeChange(
  earlier: readonly ScoredSentence[],
  edit: TextEdit,
  { sentences, ...rest }: Analysis,
): AnalysisChange {
  const growth = edit.newText.length - (edit.end - edit.start);
  const runs: AnalysisChange['runs'] = [];
  const changed: ScoredSentence[] = [];
  let from = 0;
  for (const sentence of sentences) {
    const shift = sentence.start < edit.start ? 0 : growth;
    while (from < earlier.length && earlier[from].start + shift < sentence.start) from++;
    const [old, last] = [earlier.at(from), runs.at(-1)];
    if (!old || !hasOnlyMoved(old, sentence, shift)) {
      changed.push(sentence);
      runs.push(typeof last === 'number' ? (runs.pop() as number) + 1 : 1);
      continue;
    }
    const blockShift = sentence.block - old.block;
    const continues =
      typeof last === 'object' &&
      last.from + last.count === from &&
      last.shift === shift &&
      last.blockShift === blockShift;
    if (continues) last.count++;
    else runs.push({ from, count: 1, shift, blockShift });
  }
  return { ...rest, runs, changed: toColumns(changed) };
}

export function applyChange(
  earlier: readonly ScoredSentence[],
  { runs, changed, ...rest }: AnalysisChange,
): Analysis {
  const fresh = fromColumns(changed);
  let next = 0;
  const sentences = runs.flatMap((run) =>
    typeof run === 'number'
      ? fresh.slice(next, (next += run))
      : earlier
          .slice(run.from, run.from + run.count)
          .map((sentence) => moveSentence(sentence, run.shift, run.blockShift)),
  );
  return { ...rest, sentences };
}

function hasOnlyMoved(old: ScoredSentence, now: ScoredSentence, shift: number): boolean {
  const marker = old.markerStart === undefined ? undefined : old.markerStart + shift;
  if (now.start !== old.start + shift || now.end !== old.end + shift) return false;
  if (now.raw !== old.raw || now.markerStart !== marker) return false;
  let key: keyof ScoredSentence;
  for (key in old) if (!(key in now)) return false;
  for (key in now) {
    if (!(key in old)) return false;
    if (now[key] !== old[key] && !MOVING.has(key) && !isEqual(now[key], old[key])) return false;
  }
  return true;
}
