import { UserError } from '../base/errors';
import { codecFor } from './bytes/codec';
import { expandPath, isFolder, readDocument } from './documents/text';
import { documentPiece, readFolder } from './folder';
import { describeProblem, type Piece, type ReadOptions, type Row } from './format';
import { isTableFormat, tableFormatOf } from './registry';

export type TextRow = Row & { text: string };

export function hasText(row?: Row): row is TextRow {
  return row?.text !== undefined;
}

/** Whether the path is a table or a folder, and not one document. */
export async function isDataset(path: string, options: ReadOptions = {}): Promise<boolean> {
  return tableFormatOf(path, options.inputFormat) !== undefined || isFolder(path);
}

/** Streams the rows of a table or a folder, malformed ones too. A lone document is one row. */
export async function* readRows(path: string, options: ReadOptions = {}): AsyncGenerator<Row> {
  for await (const { row } of readPieces(path, options)) if (row) yield row;
}

/** Streams the rows that have text, from any mix of documents, folders and tables. */
export async function* readTexts(
  paths: readonly string[],
  options: ReadOptions & { onMalformed?: (message: string) => void } = {},
): AsyncGenerator<TextRow> {
  for (const given of paths) {
    for (const path of await expandTables(given, options)) {
      for await (const row of readRows(path, options)) {
        if (hasText(row)) yield row;
        else if (row.problem) options.onMalformed?.(describeProblem(row));
      }
    }
  }
}

/** With a table format asked for, a folder stands for its tables. Otherwise it is one dataset. */
export async function expandTables(path: string, options: ReadOptions): Promise<string[]> {
  return isTableFormat(options.inputFormat) ? expandPath(path, options) : [path];
}

export async function* readPieces(path: string, options: ReadOptions): AsyncGenerator<Piece> {
  codecFor(options.encoding);
  for await (const piece of await openReader(path, options)) {
    if (options.strict && piece.row?.problem) throw new UserError(describeProblem(piece.row));
    yield piece;
  }
}

async function openReader(
  path: string,
  options: ReadOptions,
): Promise<AsyncIterable<Piece> | Piece[]> {
  const format = tableFormatOf(path, options.inputFormat);
  if (await isFolder(path)) {
    if (!format || options.inputFormat) return readFolder(path, options);
    throw new UserError(
      `${path} is a folder. Give its ${format} files, or --input-format ${format}.`,
    );
  }
  switch (format) {
    case 'jsonl':
      return (await import('./rows/jsonl')).readJsonl(path, options);
    case 'csv':
    case 'tsv':
      return (await import('./rows/csv')).readCsv(path, options, format === 'csv' ? ',' : '\t');
    case 'parquet':
      return (await import('./rows/parquet')).readParquet(path, options);
    case undefined:
      return [documentPiece(await readDocument(path, options))];
  }
}
