import { uniqBy } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { nameOf, STANDARD_INPUT } from '../../base/files';
import type { ByteSource } from '../bytes/byteSource';
import { type ByteLine, NUL_PROBLEM } from '../bytes/lines';
import type { Input } from '../format';
import { type Piece, type Row, withTexts } from '../row';
import { areSeveral, missingFieldError } from './fields';
import {
  fieldLocator,
  isTooDeep,
  listFields,
  lookUp,
  lookUpAll,
  MAX_DEPTH,
  parseRecord,
  sourceEdits,
} from './jsonLine';

/** If none of this many rows at the start has a field, the field or the format is wrong. */
const PROBED_ROWS = 1000;
const PROBED_BYTES = 100_000_000;

/** A line, an array item, or the bytes between two items. */
export type JsonPart = ByteLine & Pick<Piece, 'isSeparator'>;

interface ParsedPart {
  pieces: Piece[];
  /** Absent unless the part is an object. */
  record?: object;
  /** The fields that hold a string or null. */
  present?: string[];
}

export async function* readJsonRows(
  parts: AsyncIterable<JsonPart>,
  source: ByteSource,
  input: Input,
): AsyncGenerator<Piece> {
  const { path } = input;
  const unseen = new Set(input.fields);
  const held: ParsedPart[] = [];
  let [index, heldBytes] = [0, 0];
  for await (const part of parts) {
    const { bytes, isSeparator } = part;
    const isRow = part.problem !== undefined || part.text.trim() !== '';
    let parsed: ParsedPart = { pieces: [{ bytes, isSeparator }] };
    if (isRow) {
      const row: Row = {
        index: index++,
        path,
        line: part.number,
        format: input.fieldFormat,
        fields: {},
        progress: source.progress,
      };
      parsed = readRow(part, row, input);
    }
    // Rows are held back until every field has been seen. A malformed line on standard input is
    // passed on at once, as its sender may be waiting for a reply.
    const cannotTell = !isRow || (!parsed.record && path === STANDARD_INPUT);
    // A line over the size limit tells nothing about the format, and is too large to hold back.
    if (part.isOverlong) {
      yield* [...held.splice(0), parsed].flatMap(({ pieces }) => pieces);
      continue;
    }
    if (unseen.size === 0 || (held.length === 0 && cannotTell)) {
      yield* parsed.pieces;
      continue;
    }
    held.push(parsed);
    for (const field of parsed.present ?? []) unseen.delete(field);
    if (input.isSparse && parsed.present) unseen.clear();
    if (unseen.size === 0) yield* held.splice(0).flatMap(({ pieces }) => pieces);
    else if ((heldBytes += bytes.length) > PROBED_BYTES) break;
    else if (index - held[0].pieces[0].row!.index >= PROBED_ROWS) break;
  }
  if (held.length > 0) throw unreadableError(path, [...unseen][0], held);
}

function readRow(part: ByteLine, row: Row, { fields, otherFields }: Input): ParsedPart {
  const { bytes, text: source } = part;
  const malformed = (problem: string): Piece[] => [{ bytes, row: { ...row, problem } }];
  const record = part.problem ? undefined : parseRecord(source);
  if (!record) return { pieces: malformed(part.problem ?? syntaxProblem(source)) };

  for (const name of otherFields) row.fields[name] = lookUp(record, name)?.value;
  const found = fields.map((field) => lookUpAll(record, field));
  const present = fields.filter((_, i) =>
    found[i].some(({ value }) => value === null || typeof value === 'string'),
  );
  if (present.length === 0) {
    const [field] = fields;
    const problem = found[0].length ? `"${field}" is not a string` : `it has no field "${field}"`;
    return { record, pieces: malformed(problem) };
  }
  const locate = fieldLocator(source);
  const texts = uniqBy(found.flat(), ({ keys }) => JSON.stringify(keys)).flatMap(
    ({ keys, value: text }) => {
      if (typeof text !== 'string') return [];
      const editSource: Piece['editSource'] = (edits) => ({
        source,
        edits: sourceEdits(locate(keys, text), edits),
      });
      return { text, field: areSeveral(fields) ? keys.join('.') : undefined, editSource };
    },
  );
  return { record, present, pieces: withTexts<Piece>({ bytes, row }, texts) };
}

function syntaxProblem(line: string): string {
  if (line.includes('\0')) return NUL_PROBLEM;
  return isTooDeep(line)
    ? `it is nested over the limit of ${MAX_DEPTH} levels`
    : 'it is not a valid JSON object';
}

function unreadableError(path: string, field: string, held: ParsedPart[]): UserError {
  const records = held.flatMap(({ record }) => record ?? []);
  if (records.length > 0) {
    const available = records.flatMap((record) => listFields(record));
    return missingFieldError(path, field, available);
  }
  const { line, problem } = held[0].pieces[0].row!;
  return new UserError(
    `${nameOf(path)} cannot be read as JSON Lines, with one object on each line, or as a .json array of objects. On line ${line}, ${problem}.`,
  );
}
