import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import { askedOf } from '../engine/asked';
import type { Scoring } from '../engine/identity';
import { type Input, isDataset } from '../formats/format';
import { readPieces, splitIntoTables } from '../formats/input';
import { describeProblem, hasText, type Piece, type Row } from '../formats/row';
import type { Analysis } from '../scoring/analysis';
import { isNotEnglish, type Report } from '../scoring/findings';
import { type Decider, type Listener, type Pass, runPipeline } from './pipeline';
import { RowCounts } from './rowCounts';

const HEADINGS = [
  'with noise',
  'all noise',
  'malformed',
  'skipped for an unsupported language',
  'clean',
] as const;
type Heading = (typeof HEADINGS)[number] | 'without text';
const NOTHING: Report = { findings: [], noiseFraction: 0, notices: [] };

export interface Scanning extends Scoring, Listener {
  deciderFor(input: Input): Promise<Decider>;
  /** Given this, an input that cannot be read does not keep the others from being scanned. */
  onError?: (error: UserError) => void;
}

export interface ScannedRow {
  input: Input;
  piece: Piece;
  row: Row;
  /** Absent when the row has no text. */
  analysis?: Analysis;
  report: Report;
}

/** Reports on every row of every input, in order. Malformed rows and each dataset's counts are notices. */
export async function* scan(
  given: readonly Input[],
  scanning: Scanning,
): AsyncGenerator<ScannedRow> {
  const passes: (Pass & { input: Input; counts: RowCounts<Heading> })[] = [];
  const add = (input: Input, openDecider = () => scanning.deciderFor(input)): void => {
    const counts = new RowCounts<Heading>(HEADINGS);
    passes.push({
      input,
      counts,
      source: readPieces(input),
      ...askedOf(scanning),
      isAlone: given.length === 1 && !isDataset(input),
      openDecider,
      onEnd(notices) {
        if (isDataset(input)) notices.push(`${nameOf(input.path)}: ${counts.toString()}.`);
        for (const notice of notices) scanning.onNotice?.(notice);
      },
      onError: scanning.onError,
    });
  };
  for (const input of given) {
    await splitIntoTables(input).then(
      (tables) => tables.forEach((table) => add(table)),
      // A folder that cannot be listed fails in its turn.
      (error: Error) => add(input, () => Promise.reject(error)),
    );
  }
  for await (const { pass, piece, analysis, report = NOTHING } of runPipeline(
    passes,
    scanning.engine,
  )) {
    const { row } = piece;
    if (!row) continue;
    if (row.problem) scanning.onNotice?.(describeProblem(row));
    pass.counts.add(headingOf(row, report));
    scanning.onRow?.(row, analysis !== undefined);
    yield { input: pass.input, piece, row, analysis, report };
  }
}

function headingOf(row: Row, report: Report): Heading {
  if (!hasText(row)) return row.problem ? 'malformed' : 'without text';
  if (report.findings.length > 0) return report.noiseFraction === 1 ? 'all noise' : 'with noise';
  return isNotEnglish(report) ? 'skipped for an unsupported language' : 'clean';
}
