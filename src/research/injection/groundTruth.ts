import { diffArrays } from 'diff';
import { sumBy } from 'es-toolkit';
import * as z from 'zod';
import { UserError } from '../../base/errors';
import { jsonLine, tryParse } from '../../base/json';
import { refuseNewer } from '../../base/versioned';
import { codePointOffsets, utf16Offsets } from '../../text/codePoints';
import { applyEdits, type TextEdit } from '../../text/edits';
import { overlapping, type Span, spansMatching } from '../../text/span';
import { NOISE_KINDS } from './noisePools';

/** Version 1 counted offsets in UTF-16 units. Version 2 counts code points, as JSON reports do. */
export const STORED_TRUTH = { format: 'winnow-truth', version: 2 };
/** Texts that differ by more words than this are not compared, as that takes quadratic time. */
const MAX_CHANGED_WORDS = 2000;

const Truth = z.object({
  kind: z.enum([...NOISE_KINDS, 'asr']),
  text: z.string(),
  spans: z.array(
    z.object({ start: z.int().min(0), end: z.int(), original: z.string().optional() }),
  ),
});
const StoredTruth = Truth.extend({ version: z.int() });

/** Where noise was put into `text`. The spans are ordered, and a misheard word has its `original`. */
export type Truth = z.infer<typeof Truth>;

export function serializeTruth({ kind, text, spans }: Truth): string {
  return jsonLine({
    ...STORED_TRUTH,
    kind,
    text,
    spans: mapOffsets(spans, codePointOffsets(text)),
  });
}

export function parseTruth(json: string, path: string): Truth {
  const value = tryParse(json);
  refuseNewer(path, value, STORED_TRUTH);
  const { data } = StoredTruth.safeParse(value);
  if (data) {
    const { version, kind, text } = data;
    const spans = version === 1 ? data.spans : mapOffsets(data.spans, utf16Offsets(text));
    const isSound = ({ start, end }: Span, i: number): boolean =>
      start < end && end <= (spans.at(i + 1)?.start ?? text.length);
    if (spans.every(isSound)) return { kind, text, spans };
  }
  throw new UserError(`${path} is damaged, so the noise in this copy is not shown.`);
}

/**
 * Moves the spans to their places in the edited `text`. Give `edits` if they are known. An edited
 * piece of noise grows or shrinks, and an edited misheard word is dropped.
 */
export function moveTruth(truth: Truth, text: string, edits: readonly TextEdit[] = []): Truth {
  const given = edits.toSorted((a, b) => a.start - b.start);
  const known =
    applyEdits(truth.text, given) === text
      ? given
      : [{ start: 0, end: truth.text.length, newText: text }];
  const ordered = known.flatMap((edit) => narrow(truth.text, edit));
  let [passed, shift] = [0, 0];
  const spans = overlapping(truth.spans, ordered).flatMap((inside, i) => {
    const span = truth.spans[i];
    for (; passed < ordered.length && ordered[passed].end <= span.start; passed++)
      shift += growthOf(ordered[passed]);
    if (inside.length > 0 && truth.kind === 'asr') return [];
    // Text that replaces either end of a piece is not noise.
    const [first, last] = [inside.at(0), inside.at(-1)];
    const start = first && first.start <= span.start ? first.end + growthOf(first) : span.start;
    const end =
      last && last.end >= span.end
        ? last.start + sumBy(inside.slice(0, -1), growthOf)
        : span.end + sumBy(inside, growthOf);
    return start < end ? [{ ...span, start: start + shift, end: end + shift }] : [];
  });
  return { kind: truth.kind, text, spans };
}

/**
 * Splits a large edit into small ones around the words that did not change. A reload, a formatter
 * or new line endings replace long ranges that mostly stay the same.
 */
function narrow(text: string, edit: TextEdit): TextEdit[] {
  const sides = [text.slice(edit.start, edit.end), edit.newText];
  const [before, after] = sides.map((side) => spansMatching(side, /\S+/g));
  if (before.length === 0 || after.length === 0) return [edit];
  const [oldWords, newWords] = sides.map((side) => side.match(/\S+/g)!);
  const parts = diffArrays(oldWords, newWords, { maxEditLength: MAX_CHANGED_WORDS }) ?? [];
  const shared = sumBy(parts, ({ added, removed, count }) => (added || removed ? 0 : count));
  if (2 * shared <= Math.min(before.length, after.length)) return [edit];

  const edits: TextEdit[] = [];
  let [i, j, oldAt, newAt] = [0, 0, 0, 0];
  const replaceUpTo = (oldEnd: number, newEnd: number): void => {
    const newText = sides[1].slice(newAt, newEnd);
    if (newText !== sides[0].slice(oldAt, oldEnd))
      edits.push({ start: edit.start + oldAt, end: edit.start + oldEnd, newText });
  };
  for (const { added, removed, count } of parts) {
    if (added) j += count;
    else if (removed) i += count;
    else {
      for (const stop = i + count; i < stop; i++, j++) {
        replaceUpTo(before[i].start, after[j].start);
        [oldAt, newAt] = [before[i].end, after[j].end];
      }
    }
  }
  replaceUpTo(sides[0].length, sides[1].length);
  return edits;
}

function growthOf({ start, end, newText }: TextEdit): number {
  return newText.length - (end - start);
}

function mapOffsets<T extends Span>(spans: readonly T[], map: (offset: number) => number): T[] {
  return spans.map((span) => ({ ...span, start: map(span.start), end: map(span.end) }));
}
