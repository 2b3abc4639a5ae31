import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { readBytes } from '../bytes/byteSource';
import { convertingSink, convertRow } from '../conversion';
import type { Format, Input } from '../format';
import { fileRow, type Piece, type TextRow } from '../row';

const MIME_HEADERS = /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){0,10}content-type: *multipart\/related/i;

/** The fields of an `Input` that reading a page needs. */
export type PageInput = Pick<Input, 'path'> &
  Partial<Pick<Input, 'codec' | 'isEncodingGiven' | 'pageOptions'>>;

export const HTML: Format = {
  name: 'html',
  holds: 'document',
  endings: ['.html', '.htm', '.xhtml'],
  isConverted: true,
  async *source(input) {
    const { bytes, row, page } = await htmlPiece(await readBytes(input.path), input);
    const converted = await convertRow(row as TextRow, page!.options);
    if (converted.problem) throw new UserError(converted.problem);
    yield { bytes, row: converted };
  },
  sink: convertingSink,
};

/** Decodes a page without converting it. `served` comes from its HTTP response or archive. */
export async function htmlPiece(
  bytes: Buffer,
  { path, codec, isEncodingGiven, pageOptions }: PageInput,
  served?: { charset?: string; url?: string },
): Promise<Piece> {
  if (MIME_HEADERS.test(bytes.toString('latin1', 0, 2000)))
    throw new UserError(`${nameOf(path)} is MHTML. Give --input-format mhtml, or name it .mhtml.`);
  const { decodePage } = await import('./html/charset');
  const text = decodePage(bytes, nameOf(path), {
    given: isEncodingGiven ? codec : undefined,
    charset: served?.charset,
    // The user cannot fix a bad byte in a fetched page, so it is replaced instead of refused.
    isLenient: served !== undefined,
  });
  const options = { ...pageOptions, baseUrl: pageOptions?.baseUrl ?? served?.url };
  const page = { size: text.length, options, isRequired: true };
  return { bytes, row: fileRow(path, { text, format: 'text' }), page };
}
