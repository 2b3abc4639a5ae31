import type { ColumnMetaData, PageHeader, SchemaElement } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import { UserError } from '../../../base/errors';
import { decodeDataPage, inflate, readerOf } from './decoding';
import { damagedError, type Leaf, type ParquetFile } from './file';

const USUAL_HEADER_BYTES = 1024;
const MAX_PAGE_BYTES = 1_000_000_000;

/** A value as it is stored. Turning it into a date or a decimal would lose precision. */
export interface StoredValue {
  /** The value, or its index if there is a `dictionary`. Null if it is missing. */
  value: unknown;
  definitionLevel: number;
  /** Absent unless the leaf is repeated. A row starts at each 0. */
  repetitionLevel?: number;
  dictionary?: unknown[];
}

export function actualValue({ value, dictionary }: StoredValue): unknown {
  return dictionary && value !== null ? dictionary[value as number] : value;
}

export function chunkRange(chunk: ColumnMetaData): { start: number; end: number } {
  const { dictionary_page_offset: dictionary, data_page_offset: data } = chunk;
  const start = Number(dictionary && (dictionary < data || !data) ? dictionary : data);
  return { start, end: start + Number(chunk.total_compressed_size) };
}

/** The library cannot write INT96, the old timestamp type, so treat it as 12 plain bytes. */
export function storedElement({ schemaPath }: Leaf): SchemaElement {
  const { name, type, type_length } = schemaPath.at(-1)!.element;
  return type === 'INT96'
    ? { name, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 }
    : { name, type, type_length };
}

/** Reads a page at a time, as one row group may hold a whole dataset. */
async function* readValues(
  file: ParquetFile,
  leaf: Leaf,
  chunk: ColumnMetaData,
): AsyncGenerator<StoredValue> {
  const element = storedElement(leaf);
  const { schemaPath } = leaf;
  const { codec } = chunk;
  const present = getMaxDefinitionLevel(schemaPath);
  const { start, end } = chunkRange(chunk);
  let dictionary: unknown[] | undefined;
  try {
    for (let position = start, left = Number(chunk.num_values); left > 0;) {
      const { header, length } = await readHeader(file, position, end);
      if (Math.max(header.compressed_page_size, header.uncompressed_page_size) > MAX_PAGE_BYTES) {
        throw new UserError(
          `${file.path} has a page over the limit of ${MAX_PAGE_BYTES / 1e9} GB. Write it with smaller pages.`,
        );
      }
      const stored = await file.read(position + length, header.compressed_page_size);
      position += length + stored.length;

      if (header.dictionary_page_header) {
        const count = header.dictionary_page_header.num_values;
        const bytes = readerOf(inflate(stored, header.uncompressed_page_size, codec));
        dictionary = Array.from<unknown>(
          readPlain(bytes, element.type!, count, element.type_length),
        );
      }
      const about = header.data_page_header ?? header.data_page_header_v2;
      if (!about) continue;
      if (about.num_values > left) throw new Error('a page has more values than its column');
      const page = decodeDataPage(stored, header, { element, schemaPath, codec });
      left -= about.num_values;
      for (let i = 0, next = 0; i < about.num_values; i++) {
        const definitionLevel = page.definitionLevels?.[i] ?? present;
        yield {
          value: definitionLevel === present ? page.dataPage[next++] : null,
          definitionLevel,
          repetitionLevel: page.repetitionLevels.at(i),
          dictionary: about.encoding.endsWith('_DICTIONARY') ? dictionary : undefined,
        };
      }
    }
  } catch (error) {
    throw damagedError(file.path, error);
  }
}

/** Yields each row's values in one column, from the given row groups. */
export async function* readRows(
  file: ParquetFile,
  leaf: Leaf,
  groups = file.metadata.row_groups,
): AsyncGenerator<StoredValue[], undefined> {
  for (const { columns } of groups) {
    let row: StoredValue[] = [];
    for await (const stored of readValues(file, leaf, columns[leaf.index].meta_data!)) {
      if (row.length > 0 && !stored.repetitionLevel) {
        yield row;
        row = [];
      }
      row.push(stored);
    }
    if (row.length > 0) yield row;
  }
}

/**
 * Retries with more bytes until the header parses. Its length is not stored, and its statistics can
 * be large.
 */
async function readHeader(
  file: ParquetFile,
  position: number,
  end: number,
): Promise<{ header: PageHeader; length: number }> {
  for (let size = USUAL_HEADER_BYTES; ; size *= 16) {
    const reader = readerOf(await file.read(position, Math.min(size, end - position)));
    try {
      return { header: parquetHeader(reader), length: reader.offset };
    } catch (error) {
      if (position + size >= end) throw error;
    }
  }
}
