import { UserError } from '../base/errors';
import { type Document, expandPath, readDocument } from './documents/text';
import type { Piece, ReadOptions, Row } from './format';
import { isTableFormat } from './registry';

/** Each text or Markdown file is a row, in order of name. */
export async function* readFolder(folder: string, options: ReadOptions): AsyncGenerator<Piece> {
  if (isTableFormat(options.inputFormat)) {
    throw new UserError(
      `${folder} is a folder. Give its ${options.inputFormat} files one at a time.`,
    );
  }
  const paths = await expandPath(folder, options);
  for (const [index, path] of paths.entries()) {
    const progress = (index + 1) / paths.length;
    try {
      const piece = documentPiece(await readDocument(path, options));
      yield { ...piece, row: { ...piece.row, index, progress } };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const row: Row = { index, path, isFile: true, format: 'text', fields: {}, progress };
      yield { bytes: Buffer.alloc(0), row: { ...row, problem: error.message } };
    }
  }
}

export function documentPiece({ path, text, format, bytes, bom }: Document): Piece & { row: Row } {
  const shift = bom.length;
  return {
    bytes,
    row: { index: 0, path, isFile: true, text, format, fields: {} },
    editSource: (edits) => ({
      source: bom + text,
      edits: edits.map((edit) => ({ ...edit, start: edit.start + shift, end: edit.end + shift })),
    }),
  };
}
