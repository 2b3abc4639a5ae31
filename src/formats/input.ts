import { UserError } from '../base/errors';
import { nameOf, STANDARD_INPUT, statOf } from '../base/files';
import { codecFor } from './bytes/codec';
import { FOLDER, listFiles } from './folder/folder';
import { type Input, isDataset, isFolder } from './format';
import { formatOfFile, FORMATS } from './registry';
import { describeProblem, hasText, type Piece, type TextRow } from './row';

export const DEFAULT_FIELD = 'text';

/** What a user may say of an input. See `Input`. */
export interface ReadOptions extends Partial<Omit<Input, 'path' | 'format' | 'asked' | 'codec'>> {
  /** A format's name. By extension when absent. */
  inputFormat?: string;
  /** `utf-8` when absent. */
  encoding?: string;
}

/** Settles what a path is. A path that cannot be read fails only when it is. */
export async function resolveInput(path: string, options: ReadOptions = {}): Promise<Input> {
  const input = resolveFile(path, options);
  const isDirectory = path !== STANDARD_INPUT && (await statOf(path))?.isDirectory();
  return isDirectory ? { ...input, format: FOLDER } : input;
}

function resolveFile(path: string, options: ReadOptions): Input {
  const {
    field = DEFAULT_FIELD,
    fieldFormat = 'text',
    otherFields = [],
    strict,
    isExcluded,
  } = options;
  const asked = FORMATS.find(({ name }) => name === options.inputFormat);
  const format = asked ?? formatOfFile(path);
  const codec = codecFor(format.encoding ?? options.encoding);
  return { path, format, asked, codec, field, fieldFormat, otherFields, strict, isExcluded };
}

/** With a table format asked for, a folder stands for its tables. Any other input stands for itself. */
export async function splitIntoTables(input: Input): Promise<Input[]> {
  return isFolder(input) && input.asked?.holds === 'table' ? listFiles(input) : [input];
}

export async function* readPieces(input: Input): AsyncGenerator<Piece> {
  for await (const piece of input.format.source(input)) {
    if (input.strict && piece.row?.problem) throw new UserError(describeProblem(piece.row));
    yield piece;
  }
}

/** Streams the rows that have text. */
export async function* readTextRows(
  given: Input,
  onMalformed?: (message: string) => void,
): AsyncGenerator<TextRow> {
  for (const input of await splitIntoTables(given)) {
    for await (const { row } of readPieces(input)) {
      if (hasText(row)) yield row;
      else if (row?.problem) onMalformed?.(describeProblem(row));
    }
  }
}

/** The same, from any mix of documents, folders and tables. */
export async function* readTexts(
  paths: readonly string[],
  options: ReadOptions & { onMalformed?: (message: string) => void } = {},
): AsyncGenerator<TextRow> {
  for (const path of paths)
    yield* readTextRows(await resolveInput(path, options), options.onMalformed);
}

export async function readDocument(path: string, options: ReadOptions): Promise<TextRow> {
  const input = resolveFile(path, options);
  if (isDataset(input)) {
    throw new UserError(`${nameOf(path)} is a dataset, and this command takes one document.`);
  }
  for await (const row of readTextRows(input)) return row;
  throw new UserError(`${nameOf(path)} holds no text.`);
}
