import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import type { Notice } from '../scoring/analysis';
import { applyEdits, type TextEdit } from '../text/edits';
import type { TextFormat } from '../text/formats';
import type { Span } from '../text/span';
import type { Codec } from './bytes/codec';
import type { Metadata } from './metadata/fields';
import type { Markup } from '../text/markup';
import type { PageLayout } from '../text/page/layout';

export interface Row {
  /** From 0. Malformed rows count; blank lines and headers do not. */
  index: number;
  /** The dataset, or the file that a folder's row is. */
  path: string;
  /** The row is a whole file. */
  isFile?: boolean;
  /** From 1, where the row starts. Absent in Parquet and folders. */
  line?: number;
  /** Which of the row's texts this is, if several may be asked for: `messages.2.content`. */
  field?: string;
  /** Absent when the field is null or the row is malformed. */
  text?: string;
  format: TextFormat;
  /** How the text was made, if it is not the file's own. A report then carries it. */
  origin?: 'converted' | 'decoded';
  /** For converted HTML: the element that each span of the text came from, in order. */
  markup?: Markup[];
  /** The title, author and so on of a page or PDF, if they were asked for. */
  metadata?: Metadata;
  /** For converted HTML: the structure that is used to split and clean the text. */
  layout?: PageLayout;
  /** Spans of the text that are each scored as a document. The rest is not scored. */
  parts?: Span[];
  /**
   * The parts that a mail client may show alone. If cleaning empties one, the row counts as
   * emptied.
   */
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

/**
 * A row with its source bytes, or the bytes between rows. Joined in order, the pieces of a text
 * file give the file.
 */
export interface Piece {
  row?: Row;
  bytes: Buffer;
  /** The encoding of `bytes`. Set in a folder, where it can differ between files. */
  codec?: Codec;
  /** Maps edits of the row's text to edits of its source, such as its JSON line. */
  editSource?: (edits: readonly TextEdit[]) => { source: string; edits: readonly TextEdit[] };
  /** Another text of the same row follows, in a piece with the same bytes. */
  hasMore?: boolean;
  /**
   * A separator, such as a JSON array's comma. It is written only if there is still a row on each
   * side.
   */
  isSeparator?: boolean;
  /** In a table whose field is converted: the piece as it was read. */
  unconverted?: Piece;
  /** Set while the row still has to be converted. Never set on pieces from `readPieces`. */
  page?: PendingPage;
}

/** What `convertPage` needs besides the row. It is plain data, so that an engine can do the work. */
export interface PendingPage {
  /** How to read the row's file. If absent, the row's text is the HTML. */
  file?: { format: string; encoding: string; options: object };
  options?: PageOptions;
  /** In bytes or characters. */
  size: number;
  /** A failure to convert it is an error, and not only a malformed row. */
  isRequired?: boolean;
}

export interface PageOptions {
  /** The page's address, which overrules the one that it names itself. */
  baseUrl?: string;
  /** Also extract metadata. Off by default, as it takes time. */
  withMetadata?: boolean;
}

/** What becomes of a piece. With neither `edits` nor `drop`, it is copied. */
export interface Change {
  piece: Piece;
  /** Of the row's text, ordered and disjoint. */
  edits?: readonly TextEdit[];
  drop?: boolean;
  /** The final text of a converted row, if an engine has already made it. */
  converted?: string;
  /** The row's metadata, completed from the title and byline that the detector found. */
  metadata?: Metadata;
  /** The changes to the same row's earlier text fields. */
  earlier?: readonly Change[];
}

/** The one row of a document. */
export function fileRow(path: string, content: Partial<Row> & Pick<Row, 'format'>): Row {
  return { index: 0, path, isFile: true, fields: {}, ...content };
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

/** A piece for each of a row's texts. */
export function withTexts<Whole extends Piece>(
  whole: Whole,
  texts: readonly (Pick<Row, 'text' | 'field'> & Partial<Whole>)[],
): Whole[] {
  if (texts.length === 0) return [whole];
  return texts.map(({ text, field, ...own }, i) => ({
    ...whole,
    ...own,
    row: { ...whole.row!, text, field },
    hasMore: i < texts.length - 1,
  }));
}

/** One change for each of the row's text fields. */
export function textChanges(change: Change): Change[] {
  return [...(change.earlier ?? []), change];
}

export function isChanged(change: Change): boolean {
  return textChanges(change).some(({ edits, drop }) => Boolean(drop || edits?.length));
}

/** The source of a row that is edited, and the edits of all its texts in that. */
export function editsOfSource(change: Change): { source: string; edits: TextEdit[] } {
  const all = textChanges(change).flatMap(({ piece, edits }) =>
    edits?.length ? piece.editSource!(edits) : [],
  );
  return {
    source: all[0].source,
    edits: all.flatMap(({ edits }) => edits).sort((a, b) => a.start - b.start),
  };
}

/** The piece as it is written in a text format. */
export function changedBytes(change: Change, usual: Codec): Buffer {
  const { piece, drop } = change;
  const { codec = usual } = piece;
  if (drop) return Buffer.alloc(0);
  if (!isChanged(change)) return piece.bytes;
  const { source, edits } = editsOfSource(change);
  const edited = applyEdits(source, edits);
  const bytes = codec.encode(edited);
  if (codec.decodeLoosely(bytes) === edited) return bytes;
  throw new UserError(`${placeOf(piece.row!)}: the new text cannot be written in ${codec.name}.`);
}
