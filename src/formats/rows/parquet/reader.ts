import { partition, uniq } from 'es-toolkit';
import { isUtf8 } from 'node:buffer';
import { CLI_MAX_BYTES } from '../../../base/limits';
import type { Input } from '../../format';
import { type Piece, type Row, withTexts } from '../../row';
import { areSeveral, missingFieldError, WILDCARD } from '../fields';
import { damagedError, type Leaf, ParquetFile } from './file';
import { actualValue, readRows, type StoredValue } from './pages';

/** Its `bytes` are those of one text value, not of the whole row. */
export interface ParquetPiece extends Piece {
  /** The row's values in each of `textLeaves`. */
  values: StoredValue[][];
  /** The position of its text in `values`. */
  place?: { leaf: number; at: number };
}

export async function* readParquet(input: Input): AsyncGenerator<ParquetPiece> {
  const { path, fields, fieldFormat: format, otherFields } = input;
  const file = await ParquetFile.open(path);
  try {
    const others = file.leaves
      .filter(({ name, isRepeated }) => !isRepeated && otherFields.includes(name))
      .map((leaf) => ({ name: leaf.name, rows: readRows(file, leaf) }));
    const leaves = textLeaves(file, input);
    const columns = leaves.map((leaf) => readRows(file, leaf));
    const total = Number(file.metadata.num_rows);
    for (let index = 0; ; index++) {
      const values: StoredValue[][] = [];
      for (const column of columns) values.push((await column.next()).value ?? []);
      if (values.some(({ length }) => length === 0)) {
        if (index === total) return;
        throw damagedError(path, new Error(`${index} rows of ${total} were found`));
      }
      const row: Row = { index, path, format, fields: {}, progress: (index + 1) / total };
      for (const { name, rows } of others) {
        const other = (await rows.next()).value?.map(actualValue)[0];
        row.fields[name] = other instanceof Uint8Array ? Buffer.from(other).toString() : other;
      }
      yield* piecesOf({ row, bytes: Buffer.alloc(0), values }, leaves, fields);
    }
  } finally {
    await file.close();
  }
}

export function textLeaves(file: ParquetFile, { fields, isSparse }: Input): Leaf[] {
  const strings = file.leaves.filter(({ schemaPath }) => {
    const { type, converted_type: meaning = 'UTF8' } = schemaPath.at(-1)!.element;
    return type === 'BYTE_ARRAY' && meaning === 'UTF8';
  });
  const [inLists, plain] = partition(strings, ({ isRepeated }) => isRepeated).map((leaves) =>
    leaves.map(({ field }) => field),
  );
  // Arrow gives this type to a column, or the items of a list, in which it saw no value.
  const untyped = file.leaves.filter(
    ({ schemaPath }) => schemaPath.at(-1)!.element.logical_type?.type === 'NULL',
  );
  const found = fields.map((field) => [
    ...strings.filter((leaf) => matches(field, leaf.field)),
    ...untyped.filter((leaf) => `${field}.`.startsWith(`${leaf.field}.`)),
  ]);
  const missing = found.findIndex(({ length }) => length === 0);
  if (missing >= 0 && !(isSparse && found.flat().length > 0))
    throw missingFieldError(file.path, fields[missing], plain, inLists);
  return uniq(found.flat());
}

function piecesOf(whole: ParquetPiece, leaves: Leaf[], fields: readonly string[]): ParquetPiece[] {
  const cells = whole.values.flatMap((values, leaf) => {
    const names = namesOf(leaves[leaf], values);
    return values.flatMap((stored, at) => {
      const value = actualValue(stored) as Uint8Array | null;
      if (value === null || !fields.some((field) => matches(field, names[at]))) return [];
      const field = areSeveral(fields) ? names[at] : undefined;
      return { bytes: Buffer.from(value), field, place: { leaf, at } };
    });
  });
  const malformed = (problem: string): ParquetPiece[] => [
    { ...whole, row: { ...whole.row!, problem } },
  ];
  if (cells.some(({ bytes }) => bytes.length > CLI_MAX_BYTES))
    return malformed(`it is over the limit of ${CLI_MAX_BYTES / 1e6} MB`);
  if (!cells.every(({ bytes }) => isUtf8(bytes))) return malformed('its text is not valid utf-8');
  const texts = cells.map((cell) => ({ ...cell, text: cell.bytes.toString() }));
  return withTexts(whole, texts);
}

/** The path of each of a row's values. Its repetition level says which list it continues. */
function namesOf({ field, isRepeated }: Leaf, values: StoredValue[]): string[] {
  if (!isRepeated) return [field];
  let indexes: number[] = [];
  return values.map(({ repetitionLevel: level = 0 }) => {
    indexes = Array.from({ length: level }, (_, i) => (indexes[i] ?? 0) + Number(i === level - 1));
    let list = 0;
    const steps = field.split('.');
    return steps.map((step) => (step === WILDCARD ? (indexes[list++] ?? 0) : step)).join('.');
  });
}

function matches(field: string, name: string): boolean {
  const [asked, steps] = [field.split('.'), name.split('.')];
  const fits = (step: string, i: number): boolean =>
    step === steps[i] || step === WILDCARD || (steps[i] === WILDCARD && /^\d+$/.test(step));
  return asked.length === steps.length && asked.every(fits);
}
