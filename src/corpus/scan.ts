import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import { engineOptions } from '../cli/options/engineOptions';
import { type Reporter, reporterFor, type RowFlags } from '../cli/options/rowOptions';
import type { RowProgress } from '../cli/output/progress';
import { EXIT_ERROR, printDiagnostic } from '../cli/output/terminal';
import { analyzeStream, type Task } from '../engine/pool';
import { describeProblem, type Piece, type Row } from '../formats/format';
import { expandTables, hasText, isDataset, readPieces } from '../formats/input';
import type { Analysis } from '../scoring/analysis';
import type { Report } from '../scoring/findings';
import { isNotEnglish } from './clean';
import { Tally } from './rowCounts';

const HEADINGS = [
  'with noise',
  'all noise',
  'malformed',
  'skipped as not English',
  'clean',
] as const;
type Heading = (typeof HEADINGS)[number] | 'without text';
const NOTHING: Report = { findings: [], noiseFraction: 0, notices: [] };

export interface ScannedRow {
  piece: Piece;
  row: Row;
  /** False for a lone document. */
  inDataset: boolean;
  /** Absent when the row has no text. */
  analysis?: Analysis;
  report: Report;
}

interface Input {
  path: string;
  reporter: Reporter;
  /** Absent for a lone document. */
  tally?: Tally<Heading>;
}

/** An input's rows, then the input alone to mark its end. Or the reason why it cannot be read. */
type Item = { input: Input; piece?: Piece } | UserError;

export interface ScanObserver {
  advance: RowProgress;
  /** Given this, one bad input fails the run but does not keep the others from being scanned. */
  goesOn?: boolean;
}

/** Reports on every row of every input, in order. Malformed rows and each dataset's summary go to standard error. */
export async function* scanRows(
  paths: readonly string[],
  flags: RowFlags,
  { advance, goesOn }: ScanObserver,
): AsyncGenerator<ScannedRow> {
  for await (const { item, analysis } of analyzeStream(
    tasksOf(paths, flags),
    engineOptions(flags),
  )) {
    if (item instanceof UserError) {
      if (!goesOn || flags.strict) throw item;
      printDiagnostic(item.message);
      process.exitCode = EXIT_ERROR;
      continue;
    }
    const { input, piece } = item;
    const { reporter, tally } = input;
    if (!piece?.row) {
      for (const notice of reporter.review?.notices() ?? []) printDiagnostic(notice);
      if (tally) printDiagnostic(`${nameOf(input.path)}: ${tally.toString()}.`);
      continue;
    }
    const { row } = piece;
    const report = analysis ? reporter.report(row.text!, analysis) : NOTHING;
    if (row.problem) printDiagnostic(describeProblem(row));
    tally?.add(headingOf(row, report));
    advance(row, analysis !== undefined);
    yield { piece, row, inDataset: tally !== undefined, analysis, report };
  }
}

async function* tasksOf(paths: readonly string[], flags: RowFlags): AsyncGenerator<Task<Item>> {
  for (const given of paths) {
    try {
      for (const path of await expandTables(given, flags)) {
        const tally = (await isDataset(path, flags)) ? new Tally<Heading>(HEADINGS) : undefined;
        const input = { path, tally, reporter: await reporterFor(path, flags) };
        const alone = paths.length === 1 && !tally;
        for await (const piece of readPieces(path, flags)) {
          const { row } = piece;
          const request = hasText(row) ? { ...row, method: flags.method } : undefined;
          if (row) yield { item: { input, piece }, request, alone, bytes: piece.bytes.length };
        }
        yield { item: { input } };
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield { item: error };
    }
  }
}

function headingOf(row: Row, report: Report): Heading {
  if (!hasText(row)) return row.problem ? 'malformed' : 'without text';
  if (report.findings.length > 0) return report.noiseFraction === 1 ? 'all noise' : 'with noise';
  return isNotEnglish(report) ? 'skipped as not English' : 'clean';
}
