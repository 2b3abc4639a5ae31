import sniffEncoding from 'html-encoding-sniffer';
import { UserError } from '../../../base/errors';
import { BOM, type Codec, codecFor } from '../../bytes/codec';
import { decode } from '../text';

const XML_DECLARATION = /^\s*<\?xml\s[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)/;
/** The sniffer reads 1024 bytes, but a browser also obeys a declaration that comes later. */
const DECLARING_PART = 200_000;
const META = /<!--[^]*?(?:-->|$)|<script\b[^]*?(?:<\/script|$)|<meta\s[^<>]*>/gi;

/**
 * A page's text, without its BOM. It is read as `given` says, or else as the page declares, or
 * else as UTF-8. `name` is what an error calls it.
 */
export function decodePage(bytes: Uint8Array, name: string, given?: Codec): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const codec = given ?? declaredCodec(buffer, name);
  // Nothing is written back, so it does no harm that some encodings spell a character in two ways.
  const loose = codec.decodeLoosely(buffer);
  const text = /[\0\ufffd]/.test(loose) ? decode(buffer, codec, name) : loose;
  return text.startsWith(BOM) ? text.slice(BOM.length) : text;
}

function declaredCodec(bytes: Buffer, name: string): Codec {
  const opening = bytes.toString('latin1', 0, DECLARING_PART);
  const metas = (opening.match(META) ?? []).filter((tag) => /^<meta[^]*charset/i.test(tag));
  const xmlLabel = XML_DECLARATION.exec(opening)?.[1];
  if (xmlLabel) metas.unshift(`<meta charset="${xmlLabel}">`);
  const declarations = Buffer.concat([bytes.subarray(0, 3), Buffer.from(`>${metas.join('')}`)]);
  const encoding = sniffEncoding(declarations, { defaultEncoding: 'UTF-8' });
  try {
    return codecFor(encoding.toLowerCase());
  } catch {
    throw new UserError(`${name} declares ${encoding}, which cannot be read. Save it as UTF-8.`);
  }
}
