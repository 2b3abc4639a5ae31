import type { ColumnChunk, ColumnMetaData, RowGroup, SchemaElement } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { createReadStream } from 'node:fs';
import { appendFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openFile, type Sink } from '../../../base/atomicWrite';
import { failAs } from '../../../base/files';
import { type PartialPath, partialPath } from '../../../base/partialPaths';
import { applyEdits } from '../../../text/edits';
import type { Output } from '../../format';
import { type Change, isChanged } from '../../row';
import { ChunkWriter } from './chunkWriter';
import { type Leaf, ParquetFile } from './file';
import { chunkRange, readValues } from './pages';
import { type ParquetPiece, textLeaf } from './reader';

const MAGIC = Buffer.from('PAR1');

/** The rows of one row group, as far as they have come. */
interface Group {
  original: RowGroup;
  text: ChunkWriter;
  seen: number;
  dropped: Set<number>;
  isChanged: boolean;
}

/**
 * Keeps the schema and the row groups. Other columns are copied as bytes, or, where rows are
 * dropped, as stored values, so none passes through a JavaScript date or number that could round it.
 */
export class ParquetWriter implements Sink<Change> {
  readonly #waiting: RowGroup[];
  readonly #written: RowGroup[] = [];
  #group?: Group;
  #offset = 0;

  static async open({ input, target, workBase }: Output): Promise<ParquetWriter> {
    const file = await ParquetFile.open(input.path);
    try {
      const leaf = textLeaf(file, input.field);
      const sink = await openFile(target);
      return new ParquetWriter(file, leaf, sink, partialPath(workBase ?? join(tmpdir(), 'text')));
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  private constructor(
    private readonly file: ParquetFile,
    private readonly leaf: Leaf,
    private readonly sink: Sink,
    /** Holds a group's new text, as the columns before it must wait to learn which rows go. */
    private readonly spool: PartialPath,
  ) {
    this.#waiting = file.metadata.row_groups.filter(({ num_rows }) => num_rows > 0).reverse();
  }

  async write(change: Change): Promise<void> {
    const group = (this.#group ??= this.#startGroup());
    const { row, bytes, definitionLevel, isNull } = change.piece as ParquetPiece;
    const value = change.edits?.length ? Buffer.from(applyEdits(row!.text!, change.edits)) : bytes;
    if (change.drop) group.dropped.add(group.seen);
    else await group.text.add({ value: isNull ? null : value, definitionLevel });
    group.isChanged ||= isChanged(change);
    if (++group.seen < group.original.num_rows) return;
    this.#group = undefined;
    await this.#writeGroup(group);
  }

  async finish(): Promise<void> {
    const { metadata } = this.file;
    const footer = new ByteWriter();
    writeMetadata(footer, {
      ...metadata,
      schema: metadata.schema.map(writableElement),
      row_groups: this.#written,
      num_rows: this.#written.reduce((sum, { num_rows }) => sum + num_rows, 0n),
    });
    if (this.#offset === 0) await this.#emit(MAGIC);
    await this.#emit(Buffer.concat([footer.getBytes(), MAGIC]));
    await this.file.close();
    await this.sink.finish();
  }

  publish(): Promise<void> {
    return this.sink.publish();
  }

  async close(): Promise<void> {
    await Promise.all([this.sink.close(), this.spool.remove(), this.file.close()]);
  }

  #startGroup(): Group {
    const original = this.#waiting.pop()!;
    const { path } = this.spool;
    const text = new ChunkWriter(this.leaf, original.columns[this.leaf.index].meta_data!, (bytes) =>
      appendFile(path, bytes, { mode: 0o600 }).catch(failAs(`Cannot write ${path}`)),
    );
    return { original, text, seen: 0, dropped: new Set(), isChanged: false };
  }

  async #writeGroup(group: Group): Promise<void> {
    const rows = group.seen - group.dropped.size;
    if (rows === 0) return;
    if (this.#offset === 0) await this.#emit(MAGIC);
    const groupStart = this.#offset;
    const columns: ColumnChunk[] = [];
    for (const leaf of this.file.leaves) {
      const start = BigInt(this.#offset);
      columns.push({
        file_offset: start,
        meta_data: movedBy(await this.#writeChunk(group, leaf), start),
      });
    }
    await rm(this.spool.path, { force: true });
    this.#written.push({
      columns,
      num_rows: BigInt(rows),
      total_byte_size: columns.reduce(
        (sum, { meta_data }) => sum + meta_data!.total_uncompressed_size,
        0n,
      ),
      total_compressed_size: BigInt(this.#offset - groupStart),
    });
  }

  async #writeChunk(group: Group, leaf: Leaf): Promise<ColumnMetaData> {
    const original = group.original.columns[leaf.index].meta_data!;
    if (leaf === this.leaf && group.isChanged) {
      const chunk = await group.text.finish();
      await this.#copy(this.spool.path, 0, Number(chunk.total_compressed_size));
      return chunk;
    }
    if (group.dropped.size === 0) {
      const { start, end } = chunkRange(original);
      await this.#copy(this.file.path, start, end);
      return movedBy(original, BigInt(-start));
    }
    const chunk = new ChunkWriter(leaf, original, (bytes) => this.#emit(bytes));
    let row = -1;
    for await (const stored of readValues(this.file, leaf, original)) {
      if (!stored.repetitionLevel) row++;
      if (!group.dropped.has(row)) await chunk.add(stored);
    }
    return chunk.finish();
  }

  async #copy(path: string, start: number, end: number): Promise<void> {
    for await (const bytes of createReadStream(path, { start, end: end - 1 }))
      await this.#emit(bytes as Buffer);
  }

  #emit(bytes: Uint8Array): Promise<void> {
    this.#offset += bytes.length;
    return this.sink.write(bytes);
  }
}

/** Leaves out statistics, which the reader has rounded, and what points outside the chunk. */
function movedBy(chunk: ColumnMetaData, distance: bigint): ColumnMetaData {
  const { type, encodings, path_in_schema, codec, num_values, key_value_metadata } = chunk;
  const { total_compressed_size, total_uncompressed_size } = chunk;
  const { dictionary_page_offset: dictionary, data_page_offset: data } = chunk;
  // Some writers give 0 for a dictionary that is not there.
  const hasDictionary = dictionary !== undefined && dictionary < data && dictionary + distance >= 0;
  return {
    ...{ type, encodings, path_in_schema, codec, num_values, key_value_metadata },
    ...{ total_compressed_size, total_uncompressed_size },
    data_page_offset: data + distance,
    dictionary_page_offset: hasDictionary ? dictionary + distance : undefined,
  };
}

/** The writer gives an integer's width the wrong Thrift type. The older annotation says the same. */
function writableElement(element: SchemaElement): SchemaElement {
  const { logical_type: type } = element;
  if (type?.type !== 'INTEGER') return element;
  const name = `${type.isSigned ? '' : 'U'}INT_${type.bitWidth}` as SchemaElement['converted_type'];
  return { ...element, logical_type: undefined, converted_type: name };
}
