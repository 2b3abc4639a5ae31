import iconv from 'iconv-lite';
import { UserError } from '../../base/errors';

export const BOM = '\ufeff';

export interface Codec {
  name: string;
  /** Undefined unless the text encodes back to the same bytes, as cleaning must keep the rest. */
  decode(bytes: Buffer): string | undefined;
  /** Replaces the bytes that are not valid. */
  decodeLoosely(bytes: Buffer): string;
  encode(text: string): Buffer;
}

export function codecFor(name = 'utf-8'): Codec {
  if (!iconv.encodingExists(name)) {
    throw new UserError(
      `--encoding ${String(name)} is unknown. Try utf-8, utf-16le or windows-1252.`,
    );
  }
  const encode = (text: string): Buffer => iconv.encode(text, name, { addBOM: false });
  const decodeLoosely = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  return {
    name,
    encode,
    decodeLoosely,
    decode(bytes) {
      const text = decodeLoosely(bytes);
      return encode(text).equals(bytes) ? text : undefined;
    },
  };
}
