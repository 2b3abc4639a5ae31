import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from 'warcio';
import { firstLine, UserError } from '../../../base/errors';
import { nameOf } from '../../../base/files';
import { CLI_MAX_BYTES } from '../../../base/limits';
import { ByteSource } from '../../bytes/byteSource';
import { convertRow } from '../../conversion';
import { decodePage } from '../../documents/html/charset';
import type { Input } from '../../format';
import type { Piece, Row } from '../../row';

const PAGE_TYPE = /^\s*(?:text\/html|application\/xhtml\+xml)\b/i;
const TEXT_TYPE = /^\s*text\/plain\b/i;
const CHARSET = /charset\s*=\s*["']?([\w.:-]+)/i;
const NEWLINE = 0x0a;
const VERSION_LINE = /^WARC\/\d/;
const UNPACKERS: Record<string, typeof unzipSync | undefined> = {
  gzip: unzipSync,
  'x-gzip': unzipSync,
  // Servers send both forms under this name.
  deflate: (bytes, options) =>
    ((bytes as Buffer)[0] === 0x78 ? unzipSync : inflateRawSync)(bytes, options),
  br: brotliDecompressSync,
};

/** Each response, resource or conversion is a row. One that is no page and no text has no text. */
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
    for await (const record of new WARCParser(reader)) {
      const { statusline, headers } = record.warcHeaders;
      if (!VERSION_LINE.test(statusline) || !/^\d+$/.test(headers.get('Content-Length') ?? ''))
        throw damaged(`is not WARC, or is damaged at row ${index}`);
      const bytes = await readBlock(record);
      // The library would wait for ever for the rest of such a record.
      if ((record.reader as LimitReader).limit > 0) throw damaged('is cut short');
      if (!['response', 'resource', 'conversion'].includes(record.warcType ?? '')) continue;
      const id = record.warcHeader('WARC-Record-ID');
      const fields = { id, url: addressOf(record), date: record.warcDate };
      const row: Row = { index: index++, path, format: 'text', fields, progress: source.progress };
      yield { bytes: bytes ?? Buffer.alloc(0), row: await withText(row, record, bytes) };
    }
    // The library also stops, with no error, at a stray blank line or a scrap of a header.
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

/** Nothing if it is over the limit. */
async function readBlock(record: WARCRecord): Promise<Buffer | undefined> {
  const fits = record.warcContentLength <= CLI_MAX_BYTES;
  const parts: Uint8Array[] = [];
  for await (const part of record.reader) if (fits) parts.push(part);
  return fits ? Buffer.concat(parts) : undefined;
}

async function withText(row: Row, record: WARCRecord, block?: Buffer): Promise<Row> {
  const http = record.httpHeaders;
  const type =
    (http ?? record.warcHeaders).headers.get('Content-Type') ??
    record.warcHeader('WARC-Identified-Payload-Type') ??
    '';
  const isPage = PAGE_TYPE.test(type);
  const isSuccess = !http || String(http.statusCode).startsWith('2');
  if (!isSuccess || !(isPage || TEXT_TYPE.test(type))) return row;
  if (!block) return { ...row, problem: `it is over the limit of ${CLI_MAX_BYTES / 1e6} MB` };
  try {
    const body = http ? await unwrap(block, (name) => http.headers.get(name) ?? '') : block;
    const charset = CHARSET.exec(type)?.[1];
    // A crawler cuts long pages, often inside a character, and the archive keeps the original.
    const text = decodePage(body, 'it', { charset, isLenient: true });
    return isPage ? await convertRow({ ...row, text }) : { ...row, text, origin: 'decoded' };
  } catch (error) {
    return { ...row, problem: `its content cannot be read (${firstLine(error)})` };
  }
}

/** Common Crawl stores a body as the page was, and other crawlers as it was sent. */
async function unwrap(block: Buffer, header: (name: string) => string): Promise<Uint8Array> {
  const isChunked = /chunked/i.test(header('Transfer-Encoding'));
  const body = isChunked ? await new AsyncIterReader([block], null, true).readFully() : block;
  const unpack = UNPACKERS[header('Content-Encoding').toLowerCase()];
  const isPlain = /^\s*</.test(Buffer.from(body.subarray(0, 64)).toString());
  if (header('Content-Encoding') === 'zstd' && !isPlain) throw new Error('it was sent as zstd');
  return unpack && !isPlain ? unpack(body, { maxOutputLength: CLI_MAX_BYTES }) : body;
}
