import sniffEncoding from 'html-encoding-sniffer';
import { UserError } from '../../../base/errors';
import { BOM, type Codec, codecFor } from '../../bytes/codec';
import { decode } from '../text';

const XML_DECLARATION = /^\s*<\?xml\s[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)/;
/** The sniffer reads 1024 bytes, but a browser also obeys a declaration that comes later. */
const DECLARING_PART = 200_000;
const META = /<!--[^]*?(?:-->|$)|<script\b[^]*?(?:<\/script|$)|<meta\s[^<>]*>/gi;

interface Decoding {
  /** The user's. */
  given?: Codec;
  /** The server's. */
  charset?: string;
  /** Bytes that are not valid are replaced, as in a browser. */
  isLenient?: boolean;
}

/**
 * A page's text, without its BOM. It is read as the user says, or else the server, or else the
 * page, or else as UTF-8. `name` is what an error calls it.
 */
export function decodePage(
  bytes: Uint8Array,
  name: string,
  { given, charset, isLenient }: Decoding = {},
): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const codec = given ?? declaredCodec(buffer, name, charset);
  // Nothing is written back, so it does no harm that some encodings spell a character in two ways.
  const loose = codec.decodeLoosely(buffer);
  const isInDoubt = loose.includes('\0') || (!isLenient && loose.includes('\ufffd'));
  const text = isInDoubt ? decode(buffer, codec, name) : loose;
  return text.startsWith(BOM) ? text.slice(BOM.length) : text;
}

function declaredCodec(bytes: Buffer, name: string, transportLayerEncodingLabel?: string): Codec {
  const opening = bytes.toString('latin1', 0, DECLARING_PART);
  const metas = (opening.match(META) ?? []).filter((tag) => /^<meta[^]*charset/i.test(tag));
  const xmlLabel = XML_DECLARATION.exec(opening)?.[1];
  if (xmlLabel) metas.unshift(`<meta charset="${xmlLabel}">`);
  const declarations = Buffer.concat([bytes.subarray(0, 3), Buffer.from(`>${metas.join('')}`)]);
  const encoding = sniffEncoding(declarations, {
    defaultEncoding: 'UTF-8',
    transportLayerEncodingLabel,
  });
  try {
    return codecFor(encoding.toLowerCase());
  } catch {
    throw new UserError(`${name} declares ${encoding}, which cannot be read. Save it as UTF-8.`);
  }
}
