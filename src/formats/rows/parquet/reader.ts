import { isUtf8 } from 'node:buffer';
import { CLI_MAX_BYTES } from '../../../base/limits';
import type { Input } from '../../format';
import { missingFieldError, type Piece, type Row } from '../../row';
import { damagedError, type Leaf, ParquetFile } from './file';
import { lookedUp, readValues } from './pages';

/** Its `bytes` are those of the text alone. */
export interface ParquetPiece extends Piece {
  isNull: boolean;
  /** Tells a null text from a null struct around it. */
  definitionLevel: number;
}

export async function* readParquet({
  path,
  field,
  fieldFormat: format,
  otherFields,
}: Input): AsyncGenerator<ParquetPiece> {
  const file = await ParquetFile.open(path);
  try {
    const others = file.leaves
      .filter(({ name, isRepeated }) => !isRepeated && otherFields.includes(name))
      .map((leaf) => ({ name: leaf.name, cells: readCells(file, leaf) }));
    const total = Number(file.metadata.num_rows);
    let index = 0;
    for await (const { value, definitionLevel } of readCells(file, textLeaf(file, field))) {
      const row: Row = { index: index++, path, format, fields: {}, progress: index / total };
      for (const { name, cells } of others) {
        const cell = await cells.next();
        const other = cell.done ? undefined : cell.value.value;
        row.fields[name] = other instanceof Uint8Array ? Buffer.from(other).toString() : other;
      }
      const bytes = Buffer.from((value as Uint8Array | null) ?? []);
      if (bytes.length > CLI_MAX_BYTES)
        row.problem = `it is over the limit of ${CLI_MAX_BYTES / 1e6} MB`;
      else if (!isUtf8(bytes)) row.problem = 'its text is not valid utf-8';
      else if (value !== null) row.text = bytes.toString();
      yield { row, bytes, definitionLevel, isNull: value === null };
    }
    if (index !== total)
      throw damagedError(path, new Error(`${index} rows of ${total} were found`));
  } finally {
    await file.close();
  }
}

export function textLeaf(file: ParquetFile, field: string): Leaf {
  const strings = file.leaves.filter(({ isRepeated, schemaPath }) => {
    const { type, converted_type: meaning = 'UTF8' } = schemaPath.at(-1)!.element;
    return !isRepeated && type === 'BYTE_ARRAY' && meaning === 'UTF8';
  });
  const leaf = strings.find(({ name }) => name === field);
  if (leaf) return leaf;
  throw missingFieldError(
    file.path,
    field,
    strings.map(({ name }) => name),
  );
}

async function* readCells(
  file: ParquetFile,
  leaf: Leaf,
): AsyncGenerator<{ value: unknown; definitionLevel: number }> {
  for (const { columns } of file.metadata.row_groups) {
    for await (const stored of readValues(file, leaf, columns[leaf.index].meta_data!)) {
      yield { value: lookedUp(stored), definitionLevel: stored.definitionLevel };
    }
  }
}
