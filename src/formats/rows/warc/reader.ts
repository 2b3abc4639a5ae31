import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from 'warcio';
import { firstLine, UserError } from '../../../base/errors';
import { nameOf } from '../../../base/files';
import { CLI_MAX_BYTES } from '../../../base/limits';
import { ByteSource } from '../../bytes/byteSource';
import { codecFor } from '../../bytes/codec';
import { charsetOf, decodePage } from '../../documents/html/charset';
import type { Input } from '../../format';
import type { Piece, Row } from '../../row';
import { readResponse } from './response';

const PAGE_TYPE = /^\s*(?:text\/html|application\/xhtml\+xml)\b/i;
const TEXT_TYPE = /^\s*text\/plain\b/i;
/** Enough to hold a response's headers. */
const OPENING_BYTES = 100_000;
const NEWLINE = 0x0a;
const VERSION_LINE = /^WARC\/\d/;

/**
 * Yields a row for each response, resource or conversion record. Only HTML and plain text records
 * have text.
 */
export async function* readArchive({ path }: Input): AsyncGenerator<Piece> {
  const source = new ByteSource(path);
  let lastByte = NEWLINE;
  const chunks = (async function* () {
    for await (const chunk of source) {
      lastByte = chunk.at(-1) ?? lastByte;
      if (chunk.length > 0) yield chunk;
    }
  })();
  const damaged = (fault: string): UserError => new UserError(`${nameOf(path)} ${fault}.`);
  let index = 0;
  try {
    const reader = new AsyncIterReader(chunks, null);
    for await (const record of new WARCParser(reader, { parseHttp: false })) {
      const { statusline, headers } = record.warcHeaders;
      if (!VERSION_LINE.test(statusline) || !/^\d+$/.test(headers.get('Content-Length') ?? ''))
        throw damaged(`is not WARC, or is damaged at row ${index}`);
      const block = await readBlock(record);
      // The library would wait for ever for the rest of a truncated record.
      if ((record.reader as LimitReader).limit > 0) throw damaged('is cut short');
      if (!['response', 'resource', 'conversion'].includes(record.warcType ?? '')) continue;
      const id = record.warcHeader('WARC-Record-ID');
      const fields = { id, url: addressOf(record), date: record.warcDate };
      const row: Row = { index: index++, path, format: 'text', fields, progress: source.progress };
      yield { bytes: block, ...(await withText(row, record, block)) };
    }
    // The library silently stops at a stray blank line or a partial header, so check for a
    // remainder.
    for await (const rest of reader)
      if (Buffer.from(rest).toString().trim()) throw damaged(`is damaged at row ${index}`);
    if (lastByte !== NEWLINE) throw damaged('is cut short');
  } finally {
    await chunks.return(undefined);
  }
}

/** The library keeps a header that is not Latin-1 as its UTF-8 bytes. */
function addressOf({ warcTargetURI: address, warcHeaders }: WARCRecord): string | null | undefined {
  const isBytes = address && warcHeaders.reencodeHeaders?.has('warc-target-uri');
  return isBytes ? Buffer.from(address, 'latin1').toString() : address;
}

/** Reads a record's content, or only its start if it is over the size limit. */
async function readBlock(record: WARCRecord): Promise<Buffer> {
  const wanted = record.warcContentLength <= CLI_MAX_BYTES ? Infinity : OPENING_BYTES;
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of record.reader) {
    if (size < wanted) parts.push(part);
    size += part.length;
  }
  return Buffer.concat(parts);
}

async function withText(
  row: Row,
  record: WARCRecord,
  block: Buffer,
): Promise<Pick<Piece, 'row' | 'page'>> {
  const response = record.warcType === 'response' ? await readResponse(block) : undefined;
  const type =
    (response ? response.type : record.warcHeader('Content-Type')) ??
    record.warcHeader('WARC-Identified-Payload-Type') ??
    '';
  const isPage = PAGE_TYPE.test(type);
  if (response?.isSuccess === false || !(isPage || TEXT_TYPE.test(type))) return { row };
  if (record.warcContentLength > CLI_MAX_BYTES)
    return { row: { ...row, problem: `it is over the limit of ${CLI_MAX_BYTES / 1e6} MB` } };
  try {
    const body = (await response?.readBody()) ?? block;
    // The text of a WET file is UTF-8, whatever its page was in.
    const given = record.warcType === 'conversion' && !isPage ? codecFor() : undefined;
    // A crawler cuts long pages, often inside a character, and the archive keeps the original.
    const text = decodePage(body, 'it', {
      given,
      charset: charsetOf(type),
      isLenient: true,
    });
    const options = { baseUrl: addressOf(record) ?? undefined, withMetadata: true };
    if (isPage) return { row: { ...row, text }, page: { size: text.length, options } };
    return { row: { ...row, text, origin: 'decoded' } };
  } catch (error) {
    return { row: { ...row, problem: `its content cannot be read (${firstLine(error)})` } };
  }
}
