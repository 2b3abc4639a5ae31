import { UserError } from '../../base/errors';
import { nameOf, STANDARD_INPUT } from '../../base/files';
import { ByteSource } from '../bytes/byteSource';
import { type Line, NUL_PROBLEM, readLines } from '../bytes/lines';
import { type Format, type Input, splicingSink } from '../format';
import { missingFieldError, type Piece, type Row } from '../row';
import {
  isTooDeep,
  listFields,
  locateField,
  lookUp,
  MAX_DEPTH,
  parseRecord,
  sourceEdits,
} from './jsonLine';

export const JSONL: Format = {
  name: 'jsonl',
  holds: 'table',
  // C4 and Dolma name their gzipped JSON Lines `.json.gz`.
  endings: ['.jsonl', '.ndjson', '.jsonl.gz', '.ndjson.gz', '.json.gz'],
  source: readJsonl,
  sink: splicingSink,
};

/** If none of this many opening rows has the field, the field or the format is wrong. */
const PROBED_ROWS = 1000;
const PROBED_BYTES = 100_000_000;

async function* readJsonl(input: Input): AsyncGenerator<Piece> {
  const { path, field } = input;
  const source = new ByteSource(path);
  let held: Piece[] | undefined = [];
  let index = 0;
  for await (const line of readLines(source, input.codec)) {
    const { bytes, offset } = line;
    let piece: Piece = { bytes };
    if (line.problem || line.text.trim() !== '') {
      const row: Row = {
        index: index++,
        path,
        line: line.number,
        range: { offset, length: bytes.length },
        format: input.fieldFormat,
        fields: {},
        progress: source.progress,
      };
      piece = readRow(line, row, input);
    }

    // A filter answers a broken line at once. It waits only while its field is in doubt.
    const isBroken = piece.row?.problem !== undefined && !piece.availableFields;
    if (!held || (held.length === 0 && (!piece.row || (isBroken && path === STANDARD_INPUT)))) {
      yield piece;
      continue;
    }
    held.push(piece);
    if (piece.row && !piece.row.problem) {
      yield* held;
      held = undefined;
    } else if (held.length >= PROBED_ROWS || offset - held[0].row!.range!.offset > PROBED_BYTES)
      break;
  }
  if (held?.length) throw unreadableError(path, field, held);
}

function readRow(line: Line, row: Row, { field, otherFields }: Input): Piece {
  const { bytes, text: source } = line;
  const record = line.problem ? undefined : parseRecord(source);
  if (!record) return { bytes, row: { ...row, problem: line.problem ?? syntaxProblem(source) } };

  for (const name of otherFields) row.fields[name] = lookUp(record, name)?.value;
  const text = lookUp(record, field)?.value;
  if (text === null) return { bytes, row };
  if (typeof text !== 'string') {
    const problem =
      text === undefined ? `it has no field "${field}"` : `"${field}" is not a string`;
    return { bytes, row: { ...row, problem }, availableFields: listFields(record) };
  }
  return {
    bytes,
    row: { ...row, text },
    editSource: (edits) => ({ source, edits: sourceEdits(locateField(source, field)!, edits) }),
  };
}

function syntaxProblem(line: string): string {
  if (line.includes('\0')) return NUL_PROBLEM;
  return isTooDeep(line)
    ? `it is nested over the limit of ${MAX_DEPTH} levels`
    : 'it is not a valid JSON object';
}

function unreadableError(path: string, field: string, pieces: Piece[]): UserError {
  if (pieces.some(({ availableFields }) => availableFields)) {
    return missingFieldError(
      path,
      field,
      pieces.flatMap((piece) => piece.availableFields ?? []),
    );
  }
  const { line, problem } = pieces[0].row!;
  return new UserError(
    `${nameOf(path)} cannot be read as JSON Lines, with one object on each line. On line ${line}, ${problem}.`,
  );
}
