import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { fileError, nameOf, STANDARD_INPUT } from '../../base/files';
import { CLI_MAX_BYTES } from '../../base/limits';
import { WORK_FILES } from '../../base/partialPaths';
import type { TextFormat } from '../../text/span';
import { BOM, codecFor } from '../bytes/codec';
import type { ReadOptions } from '../format';
import {
  DOCUMENT_ENDINGS,
  type InputFormat,
  isTableFormat,
  TABLE_ENDINGS,
  tableFormatOf,
  textFormatOf,
} from '../registry';

/** Removing sentences from these as if they were plain text would break their structure. */
const STRUCTURED_EXTENSIONS =
  /^\.(json|html?|xml|rtf|tex|ya?ml|toml|ini|ipynb|[cm]?[jt]sx?|py|sh|css)$/;
const PACKED_EXTENSIONS = /^\.(gz|zstd?|bz2|xz|lz4|zip|7z|tar|tgz)$/;
const OTHER_TABLE_EXTENSIONS = /^\.(xlsx?|ods|numbers|arrow|feather|orc|avro)$/;

export interface Document {
  path: string;
  /** Without its byte order mark. */
  text: string;
  format: TextFormat;
  bytes: Buffer;
  /** The byte order mark, or nothing. */
  bom: string;
  /** Turns a text into bytes with this document's encoding and byte order mark. */
  encode(text: string): Buffer;
}

export async function isFolder(path: string): Promise<boolean> {
  if (path === STANDARD_INPUT) return false;
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/**
 * A folder stands for the text and Markdown files under it, or for its tables of the format asked
 * for. Any other path stands for itself.
 */
export async function expandPath(
  path: string,
  { inputFormat: asked, isExcluded }: ReadOptions = {},
): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const patterns = (isTableFormat(asked) ? TABLE_ENDINGS[asked] : DOCUMENT_ENDINGS).map(
    (ending) => `**/*${ending}`,
  );
  const names = await glob(patterns, {
    cwd: path,
    ignore: ['**/node_modules/**', ...WORK_FILES],
    caseSensitiveMatch: false,
  });
  const files = names.sort().map((name) => join(path, name));
  const included = files.filter((file) => !isExcluded?.(file));
  if (included.length > 0) return included;
  if (files.length > 0) {
    throw new UserError(`The project file excludes all of ${path}. Give --no-project to read it.`);
  }
  throw new UserError(
    isTableFormat(asked)
      ? `${path} holds no ${asked} files.`
      : `${path} holds no text or Markdown files. If it holds datasets, give their --input-format.`,
  );
}

export async function readDocument(path: string, options: ReadOptions): Promise<Document> {
  const codec = codecFor(options.encoding);
  const name = nameOf(path);
  const format = documentFormat(path, options.inputFormat);
  const bytes = await readBytes(path);
  const decoded = codec.decode(bytes);
  if ((decoded ?? codec.decodeLoosely(bytes)).includes('\0')) {
    throw new UserError(
      `${name} is binary, not ${codec.name} text. If it is UTF-16, give --encoding utf-16le or utf-16be.`,
    );
  }
  if (decoded === undefined) {
    throw new UserError(
      `${name} is not valid ${codec.name}. Name its encoding with --encoding, such as windows-1252 or utf-16be.`,
    );
  }
  const bom = decoded.startsWith(BOM) ? BOM : '';
  const encode = (body: string): Buffer => codec.encode(bom + body);
  return { path, text: decoded.slice(bom.length), format, bytes, bom, encode };
}

function documentFormat(path: string, asked?: InputFormat): TextFormat {
  if (asked && !isTableFormat(asked)) return asked;
  if (tableFormatOf(path, asked)) {
    throw new UserError(`${nameOf(path)} is a dataset, and this command takes one document.`);
  }
  const extension = extname(path).toLowerCase();
  if (PACKED_EXTENSIONS.test(extension)) {
    throw new UserError(`${path} is packed. Unpack it, or pipe it in with its --input-format.`);
  }
  if (OTHER_TABLE_EXTENSIONS.test(extension)) {
    throw new UserError(
      `${path}: ${extension} files are not supported. Save it as CSV or Parquet.`,
    );
  }
  if (!STRUCTURED_EXTENSIONS.test(extension)) return textFormatOf(path);
  const asLines =
    extension === '.json' ? ' If it has an object a line, give --input-format jsonl.' : '';
  throw new UserError(
    `${path}: ${extension} files are not supported.${asLines} To read one as plain text anyway, give --input-format text.`,
  );
}

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > CLI_MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(`Cannot read ${path}`, error);
  }
  if (size > CLI_MAX_BYTES) {
    throw new UserError(
      `${nameOf(path)} is over the limit of ${CLI_MAX_BYTES / 1e6} MB for one document. Split it into smaller files.`,
    );
  }
  return Buffer.concat(chunks);
}
