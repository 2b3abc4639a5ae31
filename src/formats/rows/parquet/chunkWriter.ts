import type { ColumnMetaData, CompressionCodec, Encoding } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeDictionaryPage } from 'hyparquet-writer/src/dictionary.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { gzipSync } from 'node:zlib';
import { type ColumnEncoder, writeDataPage } from './dataPage';
import type { Leaf } from './file';
import { storedElement, type StoredValue } from './pages';

const PAGE_BYTES = 1_000_000;
const VALUE_BYTES = 16;
/**
 * The codec that is written for each one that is read. Only Snappy, the default, and gzip can be
 * written.
 */
const CODECS: Partial<Record<CompressionCodec, CompressionCodec>> = {
  UNCOMPRESSED: 'UNCOMPRESSED',
  GZIP: 'GZIP',
  ZSTD: 'GZIP',
  BROTLI: 'GZIP',
};

type SourceColumn = Pick<ColumnMetaData, 'type' | 'path_in_schema' | 'codec'>;

/** Encodes one column of one row group, a page at a time. */
export class ChunkWriter {
  readonly #column: ColumnEncoder;
  readonly #encodings = new Set<Encoding>(['PLAIN', 'RLE']);
  #page: StoredValue[] = [];
  #pageBytes = 0;
  #count = 0;
  #size = 0;
  #uncompressedSize = 0;
  #dictionarySize = 0;

  constructor(
    private readonly leaf: Leaf,
    private readonly original: SourceColumn,
    private readonly emit: (bytes: Uint8Array) => Promise<void>,
  ) {
    this.#column = {
      columnName: leaf.name,
      element: storedElement(leaf),
      schemaPath: leaf.schemaPath.map(({ element }) => element),
      codec: CODECS[original.codec] ?? 'SNAPPY',
      compressors: { SNAPPY: snappyCompress, GZIP: (bytes) => gzipSync(bytes) },
      stats: false,
      pageSize: PAGE_BYTES,
      columnIndex: false,
      offsetIndex: false,
    };
  }

  async add(stored: StoredValue): Promise<void> {
    // A page must start at a row boundary.
    if (this.#pageBytes >= PAGE_BYTES && !stored.repetitionLevel) await this.#flush();
    this.#page.push(stored);
    this.#pageBytes += VALUE_BYTES + (stored.value instanceof Uint8Array ? stored.value.length : 0);
  }

  /** Returns the chunk's metadata, with offsets that count from the chunk's own start. */
  async finish(): Promise<ColumnMetaData> {
    await this.#flush();
    return {
      type: this.original.type,
      path_in_schema: this.original.path_in_schema,
      codec: this.#column.codec,
      encodings: [...this.#encodings],
      num_values: BigInt(this.#count),
      total_compressed_size: BigInt(this.#size),
      total_uncompressed_size: BigInt(this.#uncompressedSize),
      data_page_offset: BigInt(this.#dictionarySize),
      dictionary_page_offset: this.#dictionarySize ? 0n : undefined,
    };
  }

  async #flush(): Promise<void> {
    const page = this.#page;
    if (page.length === 0) return;
    const writer = new ByteWriter();
    const column = this.#column;
    // The dictionary is kept, as it holds the categories of a categorical column in their order.
    const { dictionary } = page[0];
    if (dictionary && this.#size === 0) {
      this.#uncompressedSize += writeDictionaryPage(writer, column, dictionary);
      this.#dictionarySize = writer.offset;
    }
    const isIndexed = this.#dictionarySize > 0 && page.every((stored) => stored.dictionary);
    const encoding = isIndexed ? 'RLE_DICTIONARY' : 'PLAIN';
    this.#uncompressedSize += writeDataPage(writer, this.leaf, column, encoding, page);
    this.#encodings.add(encoding);
    this.#count += page.length;
    this.#size += writer.offset;
    this.#page = [];
    this.#pageBytes = 0;
    await this.emit(writer.getBytes());
  }
}
