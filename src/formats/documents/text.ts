import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import type { FileType } from '../../text/format';
import { TEXT_FORMATS, type TextFormat } from '../../text/formats';
import { shifted } from '../../text/span';
import { readBytes } from '../bytes/byteSource';
import { BOM, type Codec } from '../bytes/codec';
import { type Format, splicingSink } from '../format';
import { fileRow } from '../row';

/** The formats that need no conversion, such as text, Markdown and subtitles. */
export const PLAIN_FORMATS = (Object.keys(TEXT_FORMATS) as TextFormat[]).flatMap((format) =>
  TEXT_FORMATS[format].files.map((file) => plainFormat(format, file)),
);
export const TEXT = PLAIN_FORMATS.find(({ name }) => name === 'text')!;
export const MARKDOWN = PLAIN_FORMATS.find(({ name }) => name === 'markdown')!;

function plainFormat(format: TextFormat, { name, endings, check }: FileType): Format {
  return {
    name,
    endings,
    holds: 'document',
    textFormat: format,
    async *source({ path, codec }) {
      const bytes = await readBytes(path);
      const source = decode(bytes, codec, nameOf(path));
      const shift = source.startsWith(BOM) ? BOM.length : 0;
      const text = source.slice(shift);
      check?.(text, nameOf(path));
      yield {
        bytes,
        row: fileRow(path, { text, format }),
        editSource: (edits) => ({ source, edits: shifted(edits, shift) }),
      };
    },
    sink: splicingSink,
  };
}

function decode(bytes: Buffer, codec: Codec, name: string): string {
  if (bytes.toString('latin1', 0, 5) === '%PDF-')
    throw new UserError(`${name} is a PDF. Give --input-format pdf.`);
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04')
    throw new UserError(
      `${name} is a zip file. If it is a .docx or an .epub, convert it with pandoc.`,
    );
  const decoded = codec.decode(bytes);
  // pdftotext ends each page with a form feed, and writes NULs for a font that it cannot map.
  const isFromPdf = decoded !== undefined && /[\n\f]\f\s*$/.test(decoded.slice(-8));
  if (!isFromPdf && (decoded ?? codec.decodeLoosely(bytes)).includes('\0')) {
    throw new UserError(
      `${name} is binary, not ${codec.name} text. If it is UTF-16, give --encoding utf-16le or utf-16be.`,
    );
  }
  if (decoded !== undefined) return decoded;
  throw new UserError(
    `${name} is not valid ${codec.name}. Name its encoding with --encoding, such as windows-1252 or utf-16be.`,
  );
}
