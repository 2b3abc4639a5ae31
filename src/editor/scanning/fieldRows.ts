import { LRUCache } from 'lru-cache';
import { detach } from '../../base/detach';
import { EDITOR_MAX_CHARACTERS } from '../../base/limits';
import { firstIndexWhere } from '../../base/search';
import { type JsonField, locateFields } from '../../formats/rows/jsonLine';
import type { ScoredSentence } from '../../scoring/analysis';
import { countVisible } from '../../scoring/findings';
import type { Span } from '../../text/span';

interface FieldText extends JsonField {
  visible: number;
}

/** A line of JSON Lines, once for each of its texts. `start` is always the start of the line. */
export interface FieldRow extends Span {
  /** The line's index, not counting blank lines. */
  index: number;
  source: string;
  /** Absent unless the line is a JSON object with a string in the field. */
  field?: FieldText;
}

/** Each line's fields, cached because parsing every line on each keystroke would stall the editor. */
const located = new LRUCache<string, { names: string; fields: FieldText[] }>({
  maxSize: 2 * EDITOR_MAX_CHARACTERS,
  sizeCalculation: (_, source) => source.length + 1,
});

/** Leaves out blank lines. */
export function* fieldRows(text: string, names: readonly string[]): Generator<FieldRow> {
  for (let start = 0, index = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    const source = text.slice(start, end);
    if (!/\S/.test(source)) continue;
    const fields = fieldsOf(source, names);
    for (const field of fields.slice(0, -1))
      yield { start, end: start + field.toSource(field.text.length), index, source, field };
    yield { start, end, index: index++, source, field: fields.at(-1) };
  }
}

/** Pairs each row with the spans that lie in its field. The spans must be ordered. */
export function* withSpans<T extends Span>(
  rows: Iterable<FieldRow>,
  spans: readonly T[],
): Generator<[Required<FieldRow>, T[]]> {
  let next = 0;
  for (const { field, ...row } of rows) {
    const first = next;
    while (next < spans.length && spans[next].start < row.end) next++;
    if (!field) continue;
    const own = spans.slice(first, next);
    const [start, end] =
      own.length > 0 ? [0, field.text.length].map((at) => row.start + field.toSource(at)) : [];
    yield [{ ...row, field }, own.filter((span) => start <= span.start && span.end <= end)];
  }
}

export function toDocument<T extends Offsets>({ start, field }: Required<FieldRow>, span: T): T {
  return mapOffsets(span, (offset) => start + field.toSource(offset));
}

export function toField<T extends Offsets>({ start, field }: Required<FieldRow>, span: T): T {
  return mapOffsets(span, (offset) =>
    firstIndexWhere(field.text.length, (i) => start + field.toSource(i) >= offset),
  );
}

type Offsets = Pick<ScoredSentence, 'start' | 'end' | 'markerStart'>;

function mapOffsets<T extends Offsets>(span: T, map: (offset: number) => number): T {
  const copy = { ...span };
  copy.start = map(span.start);
  copy.end = map(span.end);
  if (span.markerStart !== undefined) copy.markerStart = map(span.markerStart);
  return copy;
}

function fieldsOf(source: string, names: readonly string[]): FieldText[] {
  const known = located.get(source);
  if (known?.names === names.join('\n')) return known.fields;
  // A slice would keep its whole version of the document alive.
  const line = detach(source);
  const fields = locateFields(line, names).map((found) => ({
    ...found,
    visible: countVisible(found.text, { start: 0, end: found.text.length }),
  }));
  located.set(line, { names: names.join('\n'), fields });
  return fields;
}
