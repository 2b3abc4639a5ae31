// A cleaned Parquet file is encoded afresh, so its log holds values and not bytes.
import type { ColumnMetaData, RowGroup } from 'hyparquet';
import { isUtf8 } from 'node:buffer';
import { createHash, type Hash } from 'node:crypto';
import { openFile } from '../../base/atomicWrite';
import { digestOf } from '../../base/digest';
import { codecFor } from '../../formats/bytes/codec';
import type { Input, Output } from '../../formats/format';
import { isChanged, textChanges } from '../../formats/row';
import { ChunkWriter } from '../../formats/rows/parquet/chunkWriter';
import { ParquetCopy } from '../../formats/rows/parquet/copy';
import { type Leaf, ParquetFile } from '../../formats/rows/parquet/file';
import { actualValue, readRows, type StoredValue } from '../../formats/rows/parquet/pages';
import { type ParquetPiece, textLeaves } from '../../formats/rows/parquet/reader';
import {
  type LogEntry,
  type LoggedValue,
  mismatchError,
  type Recorder,
  type RemovalLog,
} from './log';
import { type Removal, removalsOf } from './removal';

const UTF8 = codecFor();

/** The original rows `from` to `to` (exclusive): one cleaned row group and the rows dropped from it. */
interface RowRange {
  group?: RowGroup;
  from: number;
  to: number;
  entries: Map<number, LogEntry>;
}

export async function recordParquet(input: Input): Promise<Recorder> {
  const file = await ParquetFile.open(input.path);
  const columns = file.leaves.map((leaf) => readRows(file, leaf));
  const hashes = file.leaves.map(() => createHash('sha256'));
  let leaves: Leaf[] | undefined;
  return {
    header: { of: 'parquet', encoding: UTF8.name, metadata: file.metadata.key_value_metadata },
    async record(change) {
      const values: StoredValue[][] = [];
      for (const column of columns) values.push((await column.next()).value ?? []);
      values.forEach((row, i) => addToHash(hashes[i], row));
      if (!isChanged(change)) return undefined;
      const entry = { row: change.piece.row!.index, removals: [] };
      if (change.drop)
        return { ...entry, dropped: true, values: values.map((row) => row.map(toLogged)) };
      const texts = textChanges(change).flatMap(({ piece, edits }) => {
        if (!edits?.length) return [];
        const { leaf, at } = (piece as ParquetPiece).place!;
        const removals = removalsOf({ source: piece.row!.text!, edits }, 0, UTF8);
        return { column: (leaves ??= textLeaves(file, input))[leaf].index, at, removals };
      });
      return { ...entry, texts };
    },
    digest: () => digestOfColumns(hashes),
    close: () => file.close(),
  };
}

/** Publishes the table only if every value in it is the original's. */
export async function restoreParquet(output: Output, log: RemovalLog): Promise<void> {
  const { path } = output.input;
  const file = await ParquetFile.open(path);
  const sink = await openFile(output.target).catch(async (error: unknown) => {
    await file.close();
    throw error;
  });
  try {
    const copy = new ParquetCopy(file, sink);
    const hashes = file.leaves.map(() => createHash('sha256'));
    for await (const range of readRanges(file, log)) {
      await copy.addGroup(range.to - range.from, async (leaf) => {
        const chunk = new ChunkWriter(leaf, columnMetadataOf(leaf, range.group), copy.emit);
        for await (const row of originalRows(file, leaf, range)) {
          if (!row) throw mismatchError(path, log);
          addToHash(hashes[leaf.index], row);
          for (const stored of row) await chunk.add(stored);
        }
        return chunk.finish();
      });
    }
    if (digestOfColumns(hashes) !== log.original) throw mismatchError(path, log);
    await copy.finish(log.metadata);
    await output.checkUnchanged();
    await sink.publish();
  } finally {
    await Promise.all([sink.close(), file.close()]);
  }
}

async function* readRanges(file: ParquetFile, log: RemovalLog): AsyncGenerator<RowRange> {
  const groups = file.metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  const entries = log.entries();
  let [next, to] = [await entries.next(), 0];
  for (const group of groups.length > 0 ? groups : [undefined]) {
    const range = { group, from: to, entries: new Map<number, LogEntry>() };
    to += Number(group?.num_rows ?? 0);
    while (!next.done && next.value.row < to + Number(next.value.dropped ?? false)) {
      range.entries.set(next.value.row, next.value);
      if (next.value.dropped) to++;
      next = await entries.next();
    }
    yield { ...range, to };
  }
}

/** Yields each row's values in one column, or undefined if the log does not match the file. */
async function* originalRows(
  file: ParquetFile,
  leaf: Leaf,
  { group, from, to, entries }: RowRange,
): AsyncGenerator<StoredValue[] | undefined> {
  const kept = readRows(file, leaf, group ? [group] : []);
  let next = (await kept.next()).value;
  const enter = dictionaryEntry(next?.[0].dictionary);
  for (let index = from; index < to; index++) {
    const entry = entries.get(index);
    if (entry?.dropped) {
      yield entry.values?.[leaf.index]?.map((logged) => enter(fromLogged(logged, leaf)));
      continue;
    }
    const texts = entry?.texts?.filter(({ column }) => column === leaf.index) ?? [];
    yield next?.map((stored, at) => {
      const [text, value] = [texts.find((each) => each.at === at), actualValue(stored)];
      if (!text || !(value instanceof Uint8Array)) return stored;
      return { ...stored, value: undo(value, text.removals), dictionary: undefined };
    });
    next = (await kept.next()).value;
  }
}

/**
 * A restored row must use its column's dictionary, or a categorical column would lose its order.
 */
function dictionaryEntry(dictionary?: unknown[]): (stored: StoredValue) => StoredValue {
  const keyOf = (value: unknown): string => JSON.stringify(toJson(value));
  let indexes: Map<string, number> | undefined;
  return (stored) => {
    if (!dictionary || stored.value === null) return { ...stored, dictionary };
    indexes ??= new Map(dictionary.map((value, i) => [keyOf(value), i]));
    const index = indexes.get(keyOf(stored.value));
    return index === undefined ? stored : { ...stored, value: index, dictionary };
  };
}

function columnMetadataOf(
  { index, schemaPath }: Leaf,
  group?: RowGroup,
): Pick<ColumnMetaData, 'type' | 'path_in_schema' | 'codec'> {
  const { element, path } = schemaPath.at(-1)!;
  const codec = group?.columns[index].meta_data!.codec ?? 'SNAPPY';
  return { type: element.type!, path_in_schema: path, codec };
}

function undo(cleaned: Uint8Array, removals: readonly Removal[]): Buffer {
  let position = 0;
  const parts = removals.flatMap(({ offset, removed, inserted = '' }) => {
    const before = cleaned.subarray(position, offset);
    position = offset + Buffer.byteLength(inserted);
    return [before, Buffer.from(removed)];
  });
  return Buffer.concat([...parts, cleaned.subarray(position)]);
}

function toLogged(stored: StoredValue): LoggedValue {
  return [toJson(actualValue(stored)), stored.repetitionLevel ?? null, stored.definitionLevel];
}

/** Numbers are written as strings, because JSON has no NaN, no -0 and no 64-bit integers. */
function toJson(value: unknown): LoggedValue[0] {
  if (value === null || typeof value === 'boolean') return value;
  if (!(value instanceof Uint8Array)) return Object.is(value, -0) ? '-0' : `${value as number}`;
  const bytes = Buffer.from(value);
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') };
}

function fromLogged(
  [json, repetitionLevel, definitionLevel]: LoggedValue,
  leaf: Leaf,
): StoredValue {
  const { type } = leaf.schemaPath.at(-1)!.element;
  let value: unknown = json;
  if (json !== null && typeof json === 'object') value = Buffer.from(json.base64, 'base64');
  else if (typeof json === 'string') {
    if (type === 'INT64') value = /^-?\d+$/.test(json) ? BigInt(json) : 0n;
    else value = ['INT32', 'FLOAT', 'DOUBLE'].includes(type!) ? Number(json) : Buffer.from(json);
  }
  return { value, definitionLevel, repetitionLevel: repetitionLevel ?? undefined };
}

function addToHash(hash: Hash, row: readonly StoredValue[]): void {
  hash.update(JSON.stringify(row.map(toLogged)));
}

function digestOfColumns(hashes: readonly Hash[]): string {
  return digestOf(hashes.map((hash) => hash.digest('hex')));
}
