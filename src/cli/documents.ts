import iconv from 'iconv-lite';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { CLI_MAX_BYTES } from '../engine/protocol';
import { fileError } from '../fileError';
import type { TextFormat } from '../text/span';
import { UserError } from '../userError';
import type { InputFlags } from './options';

export const STANDARD_INPUT = '-';

const BOM = '\ufeff';
const MARKDOWN_EXTENSIONS = ['.md', '.markdown', '.mdown', '.mkd', '.mdx', '.qmd', '.rmd'];
const FOLDER_PATTERNS = ['.txt', '.text', ...MARKDOWN_EXTENSIONS].map((ending) => `**/*${ending}`);
/** Removing sentences from these as if they were plain text would break their structure. */
const STRUCTURED_EXTENSIONS =
  /^\.(jsonl?|ndjson|[ct]sv|html?|xml|rtf|tex|ya?ml|toml|ini|ipynb|[cm]?[jt]sx?|py|sh|css)$/;

export interface Document {
  path: string;
  /** Without its byte order mark. */
  text: string;
  format: TextFormat;
  bytes: Buffer;
  /** Turns a text into bytes with this document's encoding and byte order mark. */
  encode(text: string): Buffer;
}

/** A folder stands for the text and Markdown files under it. Any other path stands for itself. */
export async function expandPath(path: string): Promise<string[]> {
  const stats = path === STANDARD_INPUT ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return [path];
  const names = await glob(FOLDER_PATTERNS, {
    cwd: path,
    ignore: '**/node_modules/**',
    caseSensitiveMatch: false,
  });
  if (names.length === 0) throw new UserError(`${path} holds no text or Markdown files.`);
  return names.sort().map((name) => join(path, name));
}

export async function readDocument(path: string, flags: InputFlags): Promise<Document> {
  const { encoding } = flags;
  if (!iconv.encodingExists(encoding)) {
    throw new UserError(
      `--encoding ${flags.encoding} is unknown. Try utf-8, utf-16le or windows-1252.`,
    );
  }
  const name = path === STANDARD_INPUT ? 'Standard input' : path;
  const format = flags.inputFormat ?? formatByExtension(path);
  const bytes = await readBytes(path, name);
  const decoded = iconv.decode(bytes, encoding, { stripBOM: false });
  const bom = decoded.startsWith(BOM) ? BOM : '';
  const text = decoded.slice(bom.length);
  const encode = (body: string): Buffer => iconv.encode(bom + body, encoding, { addBOM: false });

  if (text.includes('\0')) {
    throw new UserError(
      `${name} is binary, not ${encoding} text. If it is UTF-16, give --encoding utf-16le or utf-16be.`,
    );
  }
  // Only text that encodes back to the same bytes can be cleaned without changing the rest.
  if (!encode(text).equals(bytes)) {
    throw new UserError(
      `${name} is not valid ${encoding}. Name its encoding with --encoding, such as windows-1252 or utf-16be.`,
    );
  }
  return { path, text, format, bytes, encode };
}

function formatByExtension(path: string): TextFormat {
  const extension = extname(path).toLowerCase();
  if (STRUCTURED_EXTENSIONS.test(extension)) {
    throw new UserError(
      `${path}: ${extension} files are not supported. To read one as plain text anyway, give --input-format text.`,
    );
  }
  return MARKDOWN_EXTENSIONS.includes(extension) ? 'markdown' : 'text';
}

async function readBytes(path: string, name: string): Promise<Buffer> {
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
      `${name} is over the limit of ${CLI_MAX_BYTES / 1e6} MB for one document. Split it into smaller files.`,
    );
  }
  return Buffer.concat(chunks);
}
