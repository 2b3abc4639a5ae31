import { uniq } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { CLI_MAX_BYTES } from '../../base/limits';
import { withCompressions } from '../../base/compression';
import { count } from '../../base/wording';
import { ByteSource } from '../bytes/byteSource';
import { type ByteLine, readLines } from '../bytes/lines';
import { type Format, type Input, splicingSink } from '../format';
import { type Piece, type Row, withTexts } from '../row';
import { columnOf, type CsvHeader, takeHeader } from './csv/header';
import {
  cellEdits,
  type CsvRecord,
  LineQueue,
  MAX_RECORD_LINES,
  sourceOf,
  takeRecord,
} from './csv/records';

export const CSV = delimitedFormat('csv', ',');
export const TSV = delimitedFormat('tsv', '\t');

function delimitedFormat(name: string, defaultDelimiter: string): Format {
  return {
    name,
    holds: 'table',
    endings: withCompressions(`.${name}`),
    source: (input) => readCsv(input, defaultDelimiter),
    sink: splicingSink,
  };
}

async function* readCsv(input: Input, defaultDelimiter: string): AsyncGenerator<Piece> {
  const { path, fields } = input;
  const source = new ByteSource(path);
  const allLines = readLines(source, input.codec);
  const queue = new LineQueue(allLines);
  try {
    const header = await takeHeader(queue, path, fields, defaultDelimiter);
    const { delimiter, names } = header;
    const columns = uniq(fields.map((field) => columnOf(names, field)));
    yield { bytes: bytesOf(header.lines) };

    for (let index = 0, record; (record = await takeRecord(queue, delimiter, names.length));) {
      const { lines, cells = [] } = record;
      if (record.isOverLimit) throw overLimitError(path, lines[0]);
      const bytes = bytesOf(lines);
      if (isBlank(record, header)) {
        yield { bytes };
        continue;
      }
      const row: Row = {
        index: index++,
        path,
        line: lines[0].number,
        format: input.fieldFormat,
        problem: problemOf(record, header),
        fields: {},
        progress: source.progress,
      };
      if (row.problem) {
        yield { bytes, row };
        continue;
      }
      for (const name of input.otherFields) {
        row.fields[name] = cells[columnOf(names, name)]?.value;
      }
      const isAlone = isOnlyContent(record, columns);
      yield* withTexts<Piece>(
        { bytes, row },
        columns.map((column) => ({
          text: cells[column].value,
          field: fields.length > 1 ? names[column] : undefined,
          editSource: (edits) => ({
            source: sourceOf(lines),
            edits: cellEdits(cells[column], edits, delimiter, isAlone),
          }),
        })),
      );
    }
  } finally {
    await allLines.return(undefined);
  }
}

function overLimitError(path: string, { number }: ByteLine): UserError {
  const limits = `${CLI_MAX_BYTES / 1e6} MB or ${count(MAX_RECORD_LINES, 'line')}`;
  return new UserError(
    `${nameOf(path)}, line ${number}: the row is over the limit of ${limits}, or a quote is never closed.`,
  );
}

function bytesOf(lines: ByteLine[]): Buffer {
  return Buffer.concat(lines.map(({ bytes }) => bytes));
}

/** A spreadsheet saves an empty row as its delimiters. A row whose text is `""` is not blank. */
function isBlank({ lines, cells }: CsvRecord, { names }: CsvHeader): boolean {
  if (!cells || lines[0].problem) return false;
  const quoted = cells.filter((cell) => cell.quoted).length;
  const isAllQuoted = names.length > 1 && quoted === cells.length;
  return cells.every(({ value }) => value.trim() === '') && (quoted === 0 || isAllQuoted);
}

/** Whether all other cells are empty. If so, an emptied cell is quoted, or its row would look blank. */
function isOnlyContent({ cells = [] }: CsvRecord, columns: number[]): boolean {
  return cells.every(({ value }, i) => columns.includes(i) || value.trim() === '');
}

function problemOf({ lines, cells }: CsvRecord, { names }: CsvHeader): string | undefined {
  const unreadable = lines.find(({ problem }) => problem);
  if (unreadable) return unreadable.problem;
  if (!cells) {
    const reach = lines.length > 1 ? `, so the row runs to line ${lines.at(-1)!.number}` : '';
    return `a quote is stray or never closed${reach}`;
  }
  // A delimiter at the end of a line adds an empty cell, to the header or to a row.
  const fewest = names.findLastIndex(Boolean) + 1;
  const filled = cells.findLastIndex(({ value }) => value.trim() !== '') + 1;
  if (cells.length >= fewest && filled <= names.length) return undefined;
  return `it has ${count(cells.length, 'column')} where the header has ${names.length}`;
}
