import { CLI_MAX_BYTES } from '../../base/limits';
import { BOM, type Codec } from './codec';

export const NUL_PROBLEM =
  'it holds NUL bytes; if the file is UTF-16, give --encoding utf-16le or utf-16be';

export interface ByteLine {
  /** Includes the line ending. */
  bytes: Buffer;
  /** The line number, from 1. */
  number: number;
  /**
   * Includes the line ending. Empty for the byte order mark and for an overlong line. If the line
   * is not valid in its encoding, only its ASCII characters can be trusted.
   */
  text: string;
  problem?: string;
  /** The first part of a line that is over the limit. */
  isOverlong?: boolean;
}

/** Splits at LF, CRLF and CR before decoding, so that a bad byte spoils only its own line. */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  codec: Codec,
  maxBytes = CLI_MAX_BYTES,
): AsyncGenerator<ByteLine, undefined> {
  const bom = codec.encode(BOM);
  let number = 1;
  let overlong = false;

  for await (const part of splitAtBreaks(chunks, codec, maxBytes)) {
    let { bytes } = part;
    if (number === 1 && !overlong && codec.decode(bytes.subarray(0, bom.length)) === BOM) {
      yield { bytes: bom, number, text: '' };
      bytes = bytes.subarray(bom.length);
    }
    if (overlong) yield { bytes, number, text: '' };
    else if (bytes.length <= maxBytes && part.endsLine)
      yield { bytes, number, ...decodeLine(bytes, codec) };
    else {
      const problem = `it is over the limit of ${maxBytes / 1e6} MB`;
      yield { bytes, number, text: '', problem, isOverlong: true };
    }
    overlong = !part.endsLine;
    if (part.endsLine) number++;
  }
}

export function decodeLine(bytes: Buffer, codec: Codec): Pick<ByteLine, 'text' | 'problem'> {
  const text = codec.decode(bytes);
  if (text !== undefined) return { text };
  return {
    text: codec.decodeLoosely(bytes),
    problem: `it is not valid ${codec.name}; name the encoding with --encoding`,
  };
}

/** Yields each line. One that is longer than `maxBytes` comes in several parts. */
async function* splitAtBreaks(
  chunks: AsyncIterable<Buffer>,
  codec: Codec,
  maxBytes: number,
): AsyncGenerator<{ bytes: Buffer; endsLine: boolean }> {
  const [lf, cr] = [codec.encode('\n'), codec.encode('\r')];
  const unit = lf.length;
  const held: Buffer[] = [];
  let heldBytes = 0;
  let undecided: Buffer = Buffer.alloc(0);
  const release = (): Buffer => {
    heldBytes = 0;
    return Buffer.concat(held.splice(0));
  };

  for await (const chunk of chunks) {
    const data = Buffer.concat([undecided, chunk]);
    // Half a code unit, or a CR that an LF may follow, waits for the next chunk.
    let end = data.length - (data.length % unit);
    if (end > 0 && cr.equals(data.subarray(end - unit, end))) end -= unit;
    undecided = data.subarray(end);
    const find = (mark: Buffer, from: number): number => {
      let at = data.indexOf(mark, from);
      while (at > 0 && at % unit !== 0) at = data.indexOf(mark, at + 1);
      return at < 0 || at >= end ? Infinity : at;
    };

    let start = 0;
    let [nextLf, nextCr] = [find(lf, 0), find(cr, 0)];
    while (Math.min(nextLf, nextCr) < Infinity) {
      const stop = (nextLf <= nextCr + unit ? nextLf : nextCr) + unit;
      held.push(data.subarray(start, stop));
      yield { bytes: release(), endsLine: true };
      start = stop;
      if (nextLf < start) nextLf = find(lf, start);
      if (nextCr < start) nextCr = find(cr, start);
    }
    held.push(data.subarray(start, end));
    heldBytes += end - start;
    if (heldBytes > maxBytes) yield { bytes: release(), endsLine: false };
  }
  held.push(undecided);
  const bytes = release();
  if (bytes.length > 0) yield { bytes, endsLine: true };
}
