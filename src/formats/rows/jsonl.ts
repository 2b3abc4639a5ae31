import { UserError } from '../../base/errors';
import { withCompressions } from '../../base/compression';
import { ByteSource } from '../bytes/byteSource';
import { readLines } from '../bytes/lines';
import { type Format, splicingSink } from '../format';
import { splitArray, startsWithArray } from './jsonArray';
import { readJsonRows } from './jsonRows';

export const JSONL: Format = {
  name: 'jsonl',
  holds: 'table',
  // C4 and Dolma name their gzipped JSON Lines `.json.gz`.
  endings: [...withCompressions('.jsonl', '.ndjson'), ...withCompressions('.json').slice(1)],
  source(input) {
    const source = new ByteSource(input.path);
    return readJsonRows(readLines(source, input.codec), source, input);
  },
  sink: splicingSink,
};

/** A `.json` file: an array of rows, or JSON Lines, to which many tools give this extension too. */
export const JSON_ROWS: Format = {
  name: 'json',
  holds: 'table',
  endings: withCompressions('.json'),
  async *source(input) {
    const source = new ByteSource(input.path);
    const { isArray, chunks } = await startsWithArray(source, input.codec);
    const parts = isArray ? splitArray(chunks, input) : readLines(chunks, input.codec);
    yield* readJsonRows(parts, source, input);
  },
  async sink(output) {
    const { input, target = '' } = output;
    const sink = await splicingSink(output);
    if (!withCompressions('.jsonl', '.ndjson').some((ending) => target.endsWith(ending)))
      return sink;
    return {
      ...sink,
      write(change) {
        const { row, bytes } = change.piece;
        if (row || !input.codec.decodeLoosely(bytes).includes('[')) return sink.write(change);
        throw new UserError(`The output is a JSON array, so it cannot be named ${target}.`);
      },
    };
  },
};

export function isJson(format: Format): boolean {
  return format === JSONL || format === JSON_ROWS;
}
