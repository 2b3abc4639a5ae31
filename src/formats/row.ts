import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import type { Notice } from '../scoring/analysis';
import { applyEdits, type TextEdit } from '../text/edits';
import type { Span, TextFormat } from '../text/span';
import type { Codec } from './bytes/codec';
import type { Markup } from '../text/markup';

const MAX_LISTED = 30;
const MAX_NAME_LENGTH = 60;

export interface Row {
  /** From 0. Malformed rows count; blank lines and headers do not. */
  index: number;
  /** The dataset, or the file that a folder's row is. */
  path: string;
  /** The row is a whole file. */
  isFile?: boolean;
  /** From 1, where the row starts. Absent in Parquet and folders. */
  line?: number;
  /** Where the row's bytes lie in the file, once gunzipped. Absent in Parquet and folders. */
  range?: { offset: number; length: number };
  /** Absent when the field is null or the row is malformed. */
  text?: string;
  format: TextFormat;
  /** How the text was made, if it is not the file's own. A report then carries it. */
  origin?: 'converted' | 'decoded';
  /** Of a converted text: the element that each stretch came from, in order. */
  markup?: Markup[];
  /** Stretches of the text that are each scored as a document. The rest is not scored. */
  parts?: Span[];
  /** The parts that a reader may be shown alone. To empty one is to empty the row. */
  mainParts?: Span[];
  /** What the user should hear about the row, whatever its scores. */
  notices?: Notice[];
  /** Why the row is malformed. `describeProblem` makes a message of it. */
  problem?: string;
  /** The values of `otherFields`. */
  fields: Record<string, unknown>;
  /** The share of the input that has been read. Absent for a pipe. */
  progress?: number;
}

export type TextRow = Row & { text: string };

/** A row with its source, or the bytes between rows. A text file is the sum of its pieces. */
export interface Piece {
  row?: Row;
  bytes: Buffer;
  /** Given edits of the row's text, returns its source and the edits of that. */
  editSource?: (edits: readonly TextEdit[]) => { source: string; edits: readonly TextEdit[] };
  /** In a table whose field is converted: the piece as it was read. */
  unconverted?: Piece;
  /** In a JSON row that lacks a string at the field: the fields that it does have. */
  availableFields?: string[];
}

/** What becomes of a piece. With neither `edits` nor `drop`, it is copied. */
export interface Change {
  piece: Piece;
  /** Of the row's text, ordered and disjoint. */
  edits?: readonly TextEdit[];
  drop?: boolean;
}

export function hasText(row?: Row): row is TextRow {
  return row?.text !== undefined;
}

/** As in "rows.csv, line 12", "rows.parquet, row 3" or "pages/a.md". */
function placeOf({ path, line, index, isFile }: Row): string {
  if (isFile) return path;
  return `${nameOf(path)}, ${line === undefined ? `row ${index}` : `line ${line}`}`;
}

export function describeProblem(row: Row): string {
  return row.isFile ? row.problem! : `${placeOf(row)}: ${row.problem}.`;
}

export function missingFieldError(path: string, field: string, fields: string[]): UserError {
  const names = [...new Set(fields)];
  const shown = names.slice(0, MAX_LISTED).map((name) => name.slice(0, MAX_NAME_LENGTH));
  const list = shown.join(', ') + (names.length > MAX_LISTED ? ', …' : '');
  return new UserError(
    `${nameOf(path)} has no text field "${field}". Choose one with --field: ${list || 'it has none'}.`,
  );
}

export function isChanged({ edits, drop }: Change): boolean {
  return Boolean(drop || edits?.length);
}

/** The piece as it is written in a text format. */
export function changedBytes({ piece, edits, drop }: Change, codec: Codec): Buffer {
  if (drop) return Buffer.alloc(0);
  if (!edits?.length) return piece.bytes;
  const inSource = piece.editSource!(edits);
  const edited = applyEdits(inSource.source, inSource.edits);
  const bytes = codec.encode(edited);
  if (codec.decodeLoosely(bytes) === edited) return bytes;
  throw new UserError(`${placeOf(piece.row!)}: the new text cannot be written in ${codec.name}.`);
}
