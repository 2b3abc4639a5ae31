import { basename, join, relative, resolve } from 'node:path';
import { foldersAbove, statOf } from '../../base/files';
import type { Report } from '../../scoring/findings';
import { codePointOffsets } from '../../text/codePoints';
import type { Codec } from '../bytes/codec';
import { type Input, isArchive } from '../format';
import type { Piece, Row } from '../row';
import { writtenNumber } from '../rows/jsonLine';

export const DOLMA_FIELDS = ['id', 'source'];

/** A set's `documents` folder, and the path in it that was named. */
interface DolmaSet {
  documents: string;
  selected: string;
}

/**
 * Finds the Dolma set of a path, which may be the set, its `documents` folder, or anything under
 * that.
 */
export async function findDolmaSet(path: string): Promise<DolmaSet | undefined> {
  const inner = join(path, 'documents');
  if ((await statOf(inner))?.isDirectory()) return { documents: inner, selected: inner };
  const documents = [resolve(path), ...foldersAbove(path)].find(
    (folder) => basename(folder) === 'documents',
  );
  return documents === undefined ? undefined : { documents, selected: path };
}

export function attributesPath(
  { documents }: DolmaSet,
  file: string,
  name: string,
  folder?: string,
): string {
  return join(folder ?? join(documents, '..', 'attributes', name), relative(documents, file));
}

/**
 * One line of attributes for a row. Every row needs one, as Dolma pairs attributes with documents
 * by position. For a web archive it also holds the text, which is stored nowhere else.
 */
export function dolmaAttributes(
  texts: readonly { piece: Piece; report: Report }[],
  name: string,
  { codec, format }: Input,
): string {
  const attributes: Record<string, number[][]> = {};
  for (const { piece, report } of texts) {
    const { text = '', field = 'text' } = piece.row!;
    const suffix = field === 'text' ? '' : `__${field}`;
    const toCodePoints = codePointOffsets(text);
    // Dolma can only delete a span, which would lose the character that a repair restores.
    const noise = report.findings.filter(({ replacement }) => !replacement);
    attributes[`${name}__winnow__noise${suffix}`] = noise.map(({ start, end, score }) => [
      toCodePoints(start),
      toCodePoints(end),
      score,
    ]);
    const whole = [0, toCodePoints(text.length), report.noiseFraction];
    attributes[`${name}__winnow__noise_fraction${suffix}`] = [whole];
  }
  const [{ piece }] = texts;
  const row = piece.row!;
  const source = typeof row.fields.source === 'string' ? row.fields.source : basename(row.path);
  const rest = { source, attributes, text: isArchive(format) ? row.text : undefined };
  return `{"id":${idOf(row, piece, codec)},${JSON.stringify(rest).slice(1)}\n`;
}

/**
 * The row's id as JSON. Numbers are copied digit for digit, as Dolma compares them with the
 * document's id.
 */
function idOf(
  { fields: { id }, line, isFile, path, index }: Row,
  { bytes }: Piece,
  codec: Codec,
): string {
  if (typeof id === 'string') return JSON.stringify(id);
  if (typeof id === 'number' && line) return writtenNumber(codec.decodeLoosely(bytes), 'id');
  if (typeof id === 'number' || typeof id === 'bigint') return String(id);
  return JSON.stringify(isFile ? path : String(index));
}
