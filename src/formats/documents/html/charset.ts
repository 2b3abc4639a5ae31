import { attempt } from 'es-toolkit';
import iconv from 'iconv-lite';
import { isAscii, isUtf8, transcode } from 'node:buffer';
import { UserError } from '../../../base/errors';
import { BOM, type Codec, codecFor } from '../../bytes/codec';

interface DecodeOptions {
  /** The encoding that the user named. */
  given?: Codec;
  /** The charset that the server declared. */
  charset?: string;
  /** Bytes that are not valid are replaced, as in a browser. */
  isLenient?: boolean;
}

/** A page's text, without its BOM. `name` is what an error calls it. */
export function decodePage(
  bytes: Uint8Array,
  name: string,
  { given, charset, isLenient }: DecodeOptions = {},
): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const text =
    !given && isPlainUtf8(buffer)
      ? decodeUtf8(buffer)
      : decodeOther(buffer, name, { given, charset, isLenient });
  return text.startsWith(BOM) ? text.slice(BOM.length) : text;
}

/** UTF-16, binary files and ISO-2022-JP can be valid UTF-8 too, but have a null or an escape. */
function isPlainUtf8(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0) && !bytes.includes(0x1b);
}

/** Faster than `toString('utf8')`. */
function decodeUtf8(bytes: Buffer): string {
  return isAscii(bytes)
    ? bytes.toString('latin1')
    : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
}

function decodeOther(
  buffer: Buffer,
  name: string,
  { given, charset, isLenient }: DecodeOptions,
): string {
  const codec = given ?? codecOfPage(buffer, name, charset);
  const text = codec.decodeLoosely(buffer);
  if (!isLenient && text.includes('\ufffd') && codec.decode(buffer) === undefined)
    throw new UserError(`${name} is not valid ${codec.name}. Name its encoding with --encoding.`);
  return text;
}

/** The charset in a `Content-Type` header. */
export function charsetOf(type: string): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(type)?.[1];
}

/** Uses the server's charset if it is a legacy one that fits, and otherwise detects one. */
function codecOfPage(bytes: Buffer, name: string, served = ''): Codec {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and few pages need it.
  const { chardet } = require('jschardet') as typeof import('jschardet');
  // Rule out the encodings of DOS, old Macs and mainframes.
  const encodingEra = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO;
  const isServedRight = iconv.encodingExists(served) && !/^utf/i.test(served) && !isUtf8(bytes);
  const found = isServedRight
    ? served
    : chardet.detect(bytes, { encodingEra, maxBytes: bytes.length || 1 }).encoding;
  if (!found) throw new UserError(`${name} is binary, not a web page.`);
  const encoding = asInBrowser(found);
  if (iconv.encodingExists(encoding)) return codecFor(encoding);
  throw new UserError(`${name} is in ${found}, which cannot be read. Save it as UTF-8.`);
}

/** Browsers read several charsets as larger ones, such as ASCII and Latin-1 as Windows-1252. */
function asInBrowser(charset: string): string {
  const label = charset.toLowerCase();
  // To the detector, `utf-8-sig` is UTF-8 with a BOM, and `utf-16` has its byte order in its BOM.
  if (label.startsWith('utf-')) return label.replace(/-sig$/, '');
  const [, encoding] = attempt(() => new TextDecoder(label).encoding);
  return encoding ?? label;
}
