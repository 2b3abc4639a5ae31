import { CsvError, parse } from 'csv-parse/sync';
import { CLI_MAX_BYTES } from '../../../base/limits';
import { applyEdits, type TextEdit } from '../../../text/edits';
import { shifted } from '../../../text/span';
import type { ByteLine } from '../../bytes/lines';

export const MAX_RECORD_LINES = 100_000;

interface CsvCell {
  value: string;
  /** Where the cell starts in its record, at the opening quote if it has one. */
  start: number;
  quoted: boolean;
}

export interface CsvRecord {
  lines: ByteLine[];
  /** Absent when the quotes do not pair up. */
  cells?: CsvCell[];
  /** A limit was reached before the record's end, so the next one's start is unknown. */
  isOverLimit?: boolean;
}

/**
 * Lines can be put back, because finding a header and recovering from a stray quote both read
 * ahead.
 */
export class LineQueue {
  /**
   * The last line already searched in vain for a closing quote. Searching again for each row would
   * be quadratic.
   */
  searchedTo = 0;
  readonly #returned: ByteLine[] = [];

  constructor(private readonly lines: AsyncIterator<ByteLine>) {}

  async take(): Promise<ByteLine | undefined> {
    return this.#returned.pop() ?? ((await this.lines.next()).value as ByteLine | undefined);
  }

  putBack(lines: ByteLine[]): void {
    for (const line of lines.toReversed()) this.#returned.push(line);
  }
}

/**
 * Takes the lines of one record. The parser is given a record at a time: fed a stream, it would
 * hold each record back until the next, and could not go on after a broken one.
 */
export async function takeRecord(
  queue: LineQueue,
  delimiter: string,
  width = 0,
): Promise<CsvRecord | undefined> {
  const first = await queue.take();
  if (!first) return undefined;
  const lines = [first];
  if (first.isOverlong) return { lines, isOverLimit: true };
  let values = parseValues(first.text, delimiter);
  let isOverLimit = false;
  for (let size = first.bytes.length; !values;) {
    const line = await queue.take();
    if (!line) break;
    lines.push(line);
    size += line.bytes.length;
    isOverLimit = size > CLI_MAX_BYTES || lines.length > MAX_RECORD_LINES;
    if (isOverLimit || line.number <= queue.searchedTo) break;
    if (line.text.includes('"') && parseValues(`"${line.text}`, delimiter)) {
      values = parseValues(sourceOf(lines), delimiter) ?? [];
    }
  }
  const cells = values && locateCells(sourceOf(lines), values, delimiter);
  if (cells) return { lines, cells };

  // A stray quote must not swallow the whole rows that follow it.
  const next = lines.at(1)?.text;
  const nextValues = next && (parseValues(next, delimiter) ?? parseValues(`${next}"`, delimiter));
  if (next && !(width > 1 && nextValues?.length === width)) return { lines, isOverLimit };
  if (!values) queue.searchedTo = Math.max(queue.searchedTo, lines.at(-1)!.number);
  queue.putBack(lines.splice(1));
  // Many programs write TSV with no quoting at all.
  const literal = delimiter === '\t' && parseValues(first.text, delimiter, false);
  return { lines, cells: literal ? locateCells(first.text, literal, delimiter) : undefined };
}

export function sourceOf(lines: ByteLine[]): string {
  return lines.map(({ text }) => text).join('');
}

/** Turns edits of a cell's value into edits of its record, adding quotes only if it then needs them. */
export function cellEdits(
  { value, start, quoted }: CsvCell,
  edits: readonly TextEdit[],
  delimiter: string,
  isAlone: boolean,
): TextEdit[] {
  if (quoted) {
    let [offset, position] = [0, start + 1];
    const toSource = (target: number): number => {
      for (; offset < target; offset++) position += value[offset] === '"' ? 2 : 1;
      return position;
    };
    return edits.map((edit) => ({
      start: toSource(edit.start),
      end: toSource(edit.end),
      newText: escapeQuotes(edit.newText),
    }));
  }
  const edited = applyEdits(value, edits);
  // A bare cell that already has a quote in a TSV shows that its writer never quotes.
  const quotesMatter = !value.includes('"') || (delimiter !== '\t' && edited.startsWith('"'));
  const needsQuotes =
    edited.includes(delimiter) ||
    /[\r\n]/.test(edited) ||
    (quotesMatter && edited.includes('"')) ||
    (isAlone && edited.trim() === '');
  return needsQuotes
    ? [{ start, end: start + value.length, newText: quote(edited) }]
    : shifted(edits, start);
}

/** Parses one record. Returns undefined if a quote is not closed. */
function parseValues(source: string, delimiter: string, quoting = true): string[] | undefined {
  try {
    const records = parse(source, {
      delimiter,
      quote: quoting ? '"' : false,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_quotes: true,
      relax_column_count: true,
    });
    return records.at(0) ?? [];
  } catch (error) {
    if (error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED') return undefined;
    throw error;
  }
}

/**
 * Finds where each value starts. Returns undefined unless the values, quoted or bare, make up the
 * source exactly.
 */
function locateCells(source: string, values: string[], delimiter: string): CsvCell[] | undefined {
  const cells: CsvCell[] = [];
  let end = -1;
  for (const value of values) {
    const start = end + 1;
    if (end >= 0 && source[end] !== delimiter) return undefined;
    const quoted = source[start] === '"' && source.startsWith(quote(value), start);
    const isBare =
      source.startsWith(value, start) && !value.includes(delimiter) && !/[\r\n]/.test(value);
    if (!quoted && !isBare) return undefined;
    cells.push({ value, start, quoted });
    end = start + (quoted ? quote(value) : value).length;
  }
  return /^\r?\n?$/.test(source.slice(Math.max(end, 0))) ? cells : undefined;
}

function quote(value: string): string {
  return `"${escapeQuotes(value)}"`;
}

function escapeQuotes(value: string): string {
  return value.replaceAll('"', '""');
}
