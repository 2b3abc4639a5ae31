import type { ColumnChunk, ColumnMetaData, KeyValue, RowGroup, SchemaElement } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { createReadStream } from 'node:fs';
import type { Sink } from '../../../base/atomicWrite';
import type { Leaf, ParquetFile } from './file';
import { chunkRange } from './pages';
import { withRowCount } from './pandas';

const MAGIC = Buffer.from('PAR1');

/** Writes a Parquet file with the schema of `file`, a row group at a time. */
export class ParquetCopy {
  readonly #written: RowGroup[] = [];
  #offset = 0;

  constructor(
    private readonly file: ParquetFile,
    private readonly sink: Sink,
  ) {}

  /**
   * `writeChunk` emits one column and returns its metadata, with offsets that count from the
   * column's start.
   */
  async addGroup(rows: number, writeChunk: (leaf: Leaf) => Promise<ColumnMetaData>): Promise<void> {
    if (rows === 0) return;
    if (this.#offset === 0) await this.emit(MAGIC);
    const groupStart = this.#offset;
    const columns: ColumnChunk[] = [];
    for (const leaf of this.file.leaves) {
      const start = BigInt(this.#offset);
      columns.push({ file_offset: start, meta_data: movedBy(await writeChunk(leaf), start) });
    }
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

  /** Keeps the original's key-value metadata unless `keyValues` is given. */
  async finish(keyValues?: KeyValue[]): Promise<void> {
    const { metadata } = this.file;
    const rows = this.#written.reduce((sum, { num_rows }) => sum + num_rows, 0n);
    const own = metadata.key_value_metadata;
    const footer = new ByteWriter();
    writeMetadata(footer, {
      ...metadata,
      schema: metadata.schema.map(writableElement),
      row_groups: this.#written,
      num_rows: rows,
      key_value_metadata:
        keyValues ?? (own && rows !== metadata.num_rows ? withRowCount(own, rows) : own),
    });
    if (this.#offset === 0) await this.emit(MAGIC);
    await this.emit(Buffer.concat([footer.getBytes(), MAGIC]));
    await this.file.close();
    await this.sink.finish();
  }

  async copyChunk(original: ColumnMetaData): Promise<ColumnMetaData> {
    const { start, end } = chunkRange(original);
    await this.copyBytes(this.file.path, start, end);
    return movedBy(original, BigInt(-start));
  }

  async copyBytes(path: string, start: number, end: number): Promise<void> {
    for await (const bytes of createReadStream(path, { start, end: end - 1 }))
      await this.emit(bytes as Buffer);
  }

  readonly emit = (bytes: Uint8Array): Promise<void> => {
    this.#offset += bytes.length;
    return this.sink.write(bytes);
  };
}

/**
 * Shifts a chunk's offsets. Drops its statistics, which the reader has rounded, and any pointers
 * outside the chunk.
 */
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

/**
 * Swaps an INTEGER logical type for the equivalent converted type, as the library writes its bit
 * width with the wrong Thrift type.
 */
function writableElement(element: SchemaElement): SchemaElement {
  const { logical_type: type } = element;
  if (type?.type !== 'INTEGER') return element;
  const name = `${type.isSigned ? '' : 'U'}INT_${type.bitWidth}` as SchemaElement['converted_type'];
  return { ...element, logical_type: undefined, converted_type: name };
}
