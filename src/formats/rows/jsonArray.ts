import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { CLI_MAX_BYTES } from '../../base/limits';
import type { Codec } from '../bytes/codec';
import { decodeLine } from '../bytes/lines';
import type { Input } from '../format';
import type { JsonPart } from './jsonRows';

const [QUOTE, BACKSLASH, COMMA, NEWLINE, SPACE] = Buffer.from('"\\,\n ');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');

export class DamagedArray extends UserError {}

/**
 * Peeks at the start of `source`. The returned `chunks` still include the bytes that were peeked
 * at.
 */
export async function startsWithArray(
  source: AsyncIterable<Buffer>,
  codec: Codec,
): Promise<{ isArray: boolean; chunks: AsyncIterable<Buffer> }> {
  const rest = source[Symbol.asyncIterator]();
  const { value: first = Buffer.alloc(0) } = (await rest.next()) as { value?: Buffer };
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield first;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { isArray: /^\s*\[/.test(codec.decodeLoosely(first)), chunks: chunks() };
}

/**
 * Splits a JSON array into its items' original bytes, which a parser would not keep. Each is
 * decoded separately, so a bad byte spoils only one item. An item includes the whitespace before
 * it.
 */
export async function* splitArray(
  chunks: AsyncIterable<Buffer>,
  { path, codec }: Input,
): AsyncGenerator<JsonPart> {
  const bracket = codec.encode('[');
  const [unit, isLittleEndian] = [bracket.length, bracket[0] === OPEN_LIST];
  const held: Buffer[] = [];
  let [heldBytes, trailingSpace, line, depth] = [0, 0, 1, 0];
  let [inString, isEscaped, isClosed] = [false, false, false];
  let itemLine: number | undefined;
  const part = (bytes: Buffer): JsonPart => ({ bytes, number: line, text: '' });
  const fail = (fault: string): UserError =>
    new DamagedArray(`${nameOf(path)}, line ${itemLine ?? line}: ${fault}.`);

  let odd: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const data = Buffer.concat([odd, chunk]);
    const end = data.length - (data.length % unit);
    odd = data.subarray(end);
    let start = 0;
    const release = (to: number): Buffer => {
      const bytes = Buffer.concat([...held.splice(0), data.subarray(start, to)]);
      [start, heldBytes] = [to, 0];
      return bytes;
    };
    for (let at = 0; at < end; at += unit) {
      const mark =
        unit === 1 ? data[at] : data[isLittleEndian ? 'readUIntLE' : 'readUIntBE'](at, unit);
      if (mark === NEWLINE) line++;
      if (inString) {
        inString = isEscaped || mark !== QUOTE;
        isEscaped = !isEscaped && mark === BACKSLASH;
        continue;
      }
      if (mark <= SPACE) {
        trailingSpace += unit;
        continue;
      }
      if (isClosed) throw fail('more follows the end of the array');
      if (depth === 0) {
        if (mark === OPEN_LIST) depth = 1;
        yield part(release(at + unit));
      } else if (depth === 1 && (mark === COMMA || mark === CLOSE_LIST)) {
        const bytes = release(at + unit);
        const item = bytes.subarray(0, bytes.length - unit - trailingSpace);
        if (itemLine) yield { bytes: item, number: itemLine, ...decodeLine(item, codec) };
        isClosed = mark === CLOSE_LIST;
        yield { ...part(bytes.subarray(item.length)), isSeparator: !isClosed };
        itemLine = undefined;
      } else {
        itemLine ??= line;
        if (mark === QUOTE) inString = true;
        else if (mark === OPEN_LIST || mark === OPEN_OBJECT) depth++;
        else if (depth > 1 && (mark === CLOSE_LIST || mark === CLOSE_OBJECT)) depth--;
      }
      trailingSpace = 0;
    }
    held.push(data.subarray(start, end));
    if ((heldBytes += end - start) > CLI_MAX_BYTES)
      throw fail(`the row is over the limit of ${CLI_MAX_BYTES / 1e6} MB, or is never closed`);
  }
  if (!isClosed) throw fail('the array is cut short, or a quote or bracket is never closed');
  yield part(Buffer.concat([...held, odd]));
}
