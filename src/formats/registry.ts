import { extname } from 'node:path';
import { UserError } from '../base/errors';
import { isCompressed } from '../base/compression';
import { quoteArgument } from '../base/shell';
import { EMAIL } from './documents/email';
import { HTML } from './documents/html';
import { MHTML } from './documents/mhtml';
import { PDF } from './documents/pdf';
import { PLAIN_FORMATS, TEXT } from './documents/text';
import type { Format, Input } from './format';
import { CSV, TSV } from './rows/csv';
import { JSON_ROWS, JSONL } from './rows/jsonl';
import { PARQUET } from './rows/parquet';
import { WARC, WET } from './rows/warc';

/** Every format that can be read. The command line, folders and the editor all go by this list. */
export const FORMATS: readonly Format[] = [
  ...PLAIN_FORMATS,
  HTML,
  MHTML,
  PDF,
  EMAIL,
  JSON_ROWS,
  JSONL,
  CSV,
  TSV,
  PARQUET,
  WARC,
  WET,
];

/** Removing sentences from these as if they were plain text would break their structure. */
const STRUCTURED_EXTENSIONS = /^\.(xml|rtf|tex|ya?ml|toml|ini|ipynb|[cm]?[jt]sx?|py|sh|css)$/;
const PANDOC_EXTENSIONS = /^\.(docx|epub|odt)$/;
const OTHER_TABLE_EXTENSIONS = /^\.(xlsx?|ods|numbers|arrow|feather|orc|avro)$/;

/**
 * Chooses by extension. Unknown files are plain text, but known unsupported types give a format
 * that throws when read.
 */
export function formatOfFile(path: string): Format {
  const format = FORMATS.find((each) => isNamedAs(each, path));
  const refusal = format ? undefined : refusalOf(path);
  if (refusal === undefined) return format ?? TEXT;
  return {
    ...TEXT,
    source() {
      throw new UserError(refusal);
    },
  };
}

export function isNamedAs({ endings }: Format, path: string): boolean {
  return endings.some((ending) => path.toLowerCase().endsWith(ending));
}

export function refuseUnreadable({ path, format }: Input): void {
  const refusal =
    FORMATS.includes(format) || format.holds === 'folder' || format.isConverted
      ? undefined
      : refusalOf(path);
  if (refusal) throw new UserError(refusal);
}

export function isTable(path: string): boolean {
  return formatOfFile(path).holds === 'table';
}

/** Whether the extension is that of a table in an unsupported format or compression. */
export function isOtherTable(path: string): boolean {
  if (isTable(path)) return false;
  const inner = isCompressed(path) ? path.slice(0, -extname(path).length) : path;
  return isTable(inner) || OTHER_TABLE_EXTENSIONS.test(extname(inner).toLowerCase());
}

export function endingsOf(holds: Format['holds']): string[] {
  return FORMATS.flatMap((format) => (format.holds === holds ? format.endings : []));
}

function refusalOf(path: string): string | undefined {
  const extension = extname(path).toLowerCase();
  const unsupported = `${path}: ${extension} files are not supported.`;
  if (isCompressed(path)) {
    return `${path} is packed. Unpack it, or pipe it in with its --input-format.`;
  }
  if (OTHER_TABLE_EXTENSIONS.test(extension)) return `${unsupported} Save it as CSV or Parquet.`;
  if (PANDOC_EXTENSIONS.test(extension)) {
    const copy = `${path.slice(0, -extension.length)}.md`;
    return `${unsupported} Convert it with pandoc first: pandoc ${quoteArgument(path)} -t gfm -o ${quoteArgument(copy)}`;
  }
  if (extension === '.doc') return `${unsupported} Save it as .docx, and convert that with pandoc.`;
  if (!STRUCTURED_EXTENSIONS.test(extension)) return undefined;
  return `${unsupported} To read one as plain text anyway, give --input-format text.`;
}
