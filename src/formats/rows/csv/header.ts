import { UserError } from '../../../base/errors';
import { nameOf } from '../../../base/files';
import { type ByteLine, NUL_PROBLEM } from '../../bytes/lines';
import { missingFieldError } from '../fields';
import { type LineQueue, takeRecord } from './records';

const DELIMITERS = [',', ';', '\t', '|'];
/** Titles, notes and blank lines may come before the header. */
const MAX_TITLE_LINES = 50;

export interface CsvHeader {
  /** The header line, and any title lines above it. */
  lines: ByteLine[];
  delimiter: string;
  names: string[];
}

/**
 * Finds the header and the delimiter: the first line that, split by some delimiter, has the first
 * field as a column.
 */
export async function takeHeader(
  queue: LineQueue,
  path: string,
  fields: readonly string[],
  defaultDelimiter: string,
): Promise<CsvHeader> {
  const [field] = fields;
  const delimiters = [...new Set([defaultDelimiter, ...DELIMITERS])];
  const above: ByteLine[] = [];
  let likeliest: string[] = [];
  while (above.length < MAX_TITLE_LINES) {
    const candidates = await parseWithEachDelimiter(queue, delimiters);
    if (candidates.length === 0) break;
    const header = candidates.find(({ names }) => columnOf(names, field) >= 0);
    // If a plausible header without the field came earlier, this is a data row that happens to
    // contain the field's name.
    if (header && (countFilled(likeliest) <= 1 || likeliest.length < header.names.length)) {
      await takeRecord(queue, header.delimiter);
      for (const each of fields) requireOneColumn(path, header.names, each);
      return { ...header, lines: [...above, ...header.lines] };
    }
    const [{ names, lines }] = candidates;
    if (countFilled(likeliest) <= 1 && countFilled(names) > countFilled(likeliest))
      likeliest = names;
    if (lines[0].problem || lines[0].text.includes('\0')) {
      if (above.every(({ text }) => text.trim() === '')) throw encodingError(path, lines[0]);
    }
    above.push((await queue.take())!);
  }
  if (countFilled(likeliest) > 0) throw missingFieldError(path, field, likeliest.filter(Boolean));
  if (above.length < MAX_TITLE_LINES)
    return { lines: above, delimiter: defaultDelimiter, names: [] };
  throw new UserError(`${nameOf(path)} has no header in its first ${MAX_TITLE_LINES} lines.`);
}

/** Prefers an exact match, and otherwise ignores case. Returns -1 if there is no such column. */
export function columnOf(names: string[], field: string): number {
  if (names.includes(field)) return names.indexOf(field);
  return names.findIndex((name) => name.toLowerCase() === field.toLowerCase());
}

function requireOneColumn(path: string, names: string[], field: string): void {
  const column = columnOf(names, field);
  if (column < 0) throw missingFieldError(path, field, names.filter(Boolean));
  if (names.lastIndexOf(names[column]) !== column) {
    throw new UserError(`${nameOf(path)} has two columns named "${names[column]}". Rename one.`);
  }
}

/** Parses the next record with each delimiter, most columns first, without consuming it. */
async function parseWithEachDelimiter(
  queue: LineQueue,
  delimiters: string[],
): Promise<CsvHeader[]> {
  const candidates: CsvHeader[] = [];
  for (const delimiter of delimiters) {
    const record = await takeRecord(queue, delimiter);
    if (!record) break;
    queue.putBack(record.lines);
    const names = record.cells?.map(({ value }) => value.trim()) ?? [];
    candidates.push({ lines: record.lines, delimiter, names });
  }
  return candidates.sort((a, b) => b.names.length - a.names.length);
}

function countFilled(names: string[]): number {
  return names.filter(Boolean).length;
}

function encodingError(path: string, line: ByteLine): UserError {
  const problem = line.text.includes('\0') ? NUL_PROBLEM : line.problem;
  return new UserError(`${nameOf(path)}, line ${line.number}: ${problem}.`);
}
