import { extname } from 'node:path';
import { TEXT_FORMATS, type TextFormat } from '../text/span';

const TABLE_FORMATS = ['jsonl', 'csv', 'tsv', 'parquet'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];
export const INPUT_FORMATS = [...TEXT_FORMATS, ...TABLE_FORMATS] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export const DEFAULT_FIELD = 'text';

const MARKDOWN_ENDINGS = ['.md', '.markdown', '.mdown', '.mkd', '.mdx', '.qmd', '.rmd'];
export const DOCUMENT_ENDINGS = ['.txt', '.text', ...MARKDOWN_ENDINGS];
export const TABLE_ENDINGS: Record<TableFormat, string[]> = {
  // C4 and Dolma name their gzipped JSON Lines `.json.gz`.
  jsonl: ['.jsonl', '.ndjson', '.jsonl.gz', '.ndjson.gz', '.json.gz'],
  csv: ['.csv', '.csv.gz'],
  tsv: ['.tsv', '.tsv.gz'],
  parquet: ['.parquet', '.pq'],
};

export function isTableFormat(format: string | undefined): format is TableFormat {
  return TABLE_FORMATS.some((name) => name === format);
}

/** Undefined for a file that is one document. */
export function tableFormatOf(path: string, asked?: InputFormat): TableFormat | undefined {
  if (asked) return isTableFormat(asked) ? asked : undefined;
  const name = path.toLowerCase();
  return TABLE_FORMATS.find((format) => TABLE_ENDINGS[format].some((end) => name.endsWith(end)));
}

export function textFormatOf(path: string): TextFormat {
  return MARKDOWN_ENDINGS.includes(extname(path).toLowerCase()) ? 'markdown' : 'text';
}
