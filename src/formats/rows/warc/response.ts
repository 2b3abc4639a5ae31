import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import { AsyncIterReader, StatusAndHeadersParser } from 'warcio';
import { CLI_MAX_BYTES } from '../../../base/limits';

const HEAD = /^\s*HTTP\/[^]*?(?:\r?\n\r?\n|$)/i;
const DECOMPRESSORS: Record<string, typeof unzipSync | undefined> = {
  gzip: unzipSync,
  'x-gzip': unzipSync,
  // Under this name, servers send both zlib and raw deflate data.
  deflate: (bytes, options) =>
    ((bytes as Buffer)[0] === 0x78 ? unzipSync : inflateRawSync)(bytes, options),
  br: brotliDecompressSync,
};

interface HttpResponse {
  isSuccess: boolean;
  type?: string;
  readBody(): Promise<Uint8Array>;
}

/** Returns undefined if the record is not an HTTP response. */
export async function readResponse(block: Buffer): Promise<HttpResponse | undefined> {
  const head = HEAD.exec(block.toString('latin1'))?.[0];
  if (head === undefined) return undefined;
  // Some servers end their lines in LF alone, and the library would read on into the body.
  const lines = Buffer.from(`${head.trim().replace(/\r?\n/g, '\r\n')}\r\n\r\n`, 'latin1');
  const { statusCode, headers } = (await new StatusAndHeadersParser().parse(
    new AsyncIterReader([lines], null),
    { headersClass: Headers },
  ))!;
  return {
    isSuccess: String(statusCode).startsWith('2'),
    type: headers.get('Content-Type') ?? undefined,
    readBody: () => unwrap(block.subarray(head.length), (name) => headers.get(name) ?? ''),
  };
}

/**
 * Undoes chunking and compression. Common Crawl stores bodies already decoded, but other crawlers
 * store them as sent.
 */
async function unwrap(sent: Buffer, header: (name: string) => string): Promise<Uint8Array> {
  const isChunked = /chunked/i.test(header('Transfer-Encoding'));
  const body = isChunked ? await new AsyncIterReader([sent], null, true).readFully() : sent;
  const decompress = DECOMPRESSORS[header('Content-Encoding').toLowerCase()];
  const isPlain = /^\s*</.test(Buffer.from(body.subarray(0, 64)).toString());
  if (header('Content-Encoding') === 'zstd' && !isPlain) throw new Error('it was sent as zstd');
  return decompress && !isPlain ? decompress(body, { maxOutputLength: CLI_MAX_BYTES }) : body;
}
