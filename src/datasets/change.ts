import { applyEdits, type TextEdit } from '../text/edits';
import { UserError } from '../userError';
import type { Codec } from './codec';
import { type Piece, placeOf } from './row';

/** What becomes of a piece. With neither `edits` nor `drop`, it is copied. */
export interface Change {
  piece: Piece;
  /** Of the row's text, ordered and disjoint. */
  edits?: readonly TextEdit[];
  drop?: boolean;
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
