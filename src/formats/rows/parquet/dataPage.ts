import { ByteWriter } from 'hyparquet-writer';
import { type writeDataPageV2, writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import type { Leaf } from './file';
import { actualValue, type StoredValue } from './pages';

export type ColumnEncoder = Parameters<typeof writeDataPageV2>[0]['column'];

/**
 * Writes a page of version 1, and gives its size before compression. The library writes only
 * version 2, in which fastparquet misreads categories and lists.
 */
export function writeDataPage(
  writer: ByteWriter,
  { schemaPath }: Leaf,
  { element, codec, compressors }: ColumnEncoder,
  encoding: 'PLAIN' | 'RLE_DICTIONARY',
  page: readonly StoredValue[],
): number {
  const body = new ByteWriter();
  const repetitions = page.map(({ repetitionLevel = 0 }) => repetitionLevel);
  const definitions = page.map(({ definitionLevel }) => definitionLevel);
  writeLevels(body, repetitions, getMaxRepetitionLevel(schemaPath));
  writeLevels(body, definitions, getMaxDefinitionLevel(schemaPath));
  const present = page.filter(({ value }) => value !== null);
  if (encoding === 'PLAIN')
    writePlain(body, present.map(actualValue), element.type!, element.type_length);
  else {
    const fewest = bitWidth(Math.max(1, page[0].dictionary!.length - 1));
    // In its own files, fastparquet misreads indexes whose bit width is a multiple of 8.
    const width = fewest % 8 === 0 ? fewest + 1 : fewest;
    body.appendUint8(width);
    const indexes = present.map(({ value }) => value as number);
    writeRleBitPackedHybrid(body, indexes, width);
  }

  const stored = compressors[codec]?.(body.getBytes()) ?? body.getBytes();
  const start = writer.offset;
  writePageHeader(writer, {
    type: 'DATA_PAGE',
    uncompressed_page_size: body.offset,
    compressed_page_size: stored.length,
    data_page_header: {
      num_values: page.length,
      encoding,
      definition_level_encoding: 'RLE',
      repetition_level_encoding: 'RLE',
    },
  });
  const headerSize = writer.offset - start;
  writer.appendBytes(stored);
  return headerSize + body.offset;
}

function writeLevels(body: ByteWriter, levels: number[], highest: number): void {
  if (highest === 0) return;
  const encoded = new ByteWriter();
  writeRleBitPackedHybrid(encoded, levels, bitWidth(highest));
  body.appendUint32(encoded.offset);
  body.appendBytes(encoded.getBytes());
}

function bitWidth(highest: number): number {
  return 32 - Math.clz32(highest);
}
