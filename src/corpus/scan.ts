import { sumBy } from 'es-toolkit';
import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import type { Scoring } from '../engine/identity';
import { figuresOf } from '../engine/outcome';
import { type Share, splitIntoFiles, splitIntoShards, takeShare } from '../formats/folder/shards';
import { type Input, isDataset } from '../formats/format';
import { readSource } from '../formats/input';
import { describeProblem, hasText, type Piece, type Row } from '../formats/row';
import type { Analysis } from '../scoring/analysis';
import type { Report } from '../scoring/findings';
import {
  type Decider,
  type RunListener,
  type Pass,
  type Repeats,
  type PieceResult,
  runPipeline,
} from './pipeline';
import type { Overview } from './reports/overview';
import { type TextFigures, Tally, UNSUPPORTED } from './tally';

export const SCAN_STATUSES = [
  'with noise',
  'all noise',
  'malformed',
  UNSUPPORTED,
  'clean',
] as const;
type RowStatus = (typeof SCAN_STATUSES)[number] | 'without text';
const NOTHING: Report = { findings: [], noiseFraction: 0, notices: [] };

export interface Scanning extends Scoring, RunListener {
  deciderFor(input: Input): Promise<Decider>;
  /** The files that settings are read from, such as the profile. No output may replace them. */
  settingsFiles?: readonly string[];
  shard?: Share;
  repeats?: Repeats;
  /** Collects the figures for `--report`. */
  overview?: Overview;
  /** Called at the end for each input that the user named, with its totals. */
  onTotal?: (input: Input, tally: Tally) => void;
}

/** A row, or one of its texts. */
export interface ScannedRow {
  input: Input;
  piece: Piece;
  row: Row;
  /** Absent when the row has no text. */
  analysis?: Analysis;
  report: Report;
}

/** What a run's results depend on, besides its scorer and its rows. */
export function settingsOf({ engine, tidy, repeats }: Scanning, { rules }: Decider): unknown {
  return [engine.device, rules, tidy, repeats?.digest];
}

/** Reports on every row of every input, in order. Malformed rows and each dataset's counts are notices. */
export async function* scan(
  given: readonly Input[],
  scanning: Scanning,
): AsyncGenerator<ScannedRow> {
  const { onNotice, shard } = scanning;
  const totals = new Map(given.map((input) => [input, new Tally<RowStatus>(SCAN_STATUSES)]));
  const files: { input: Input; named: Input; error?: UserError }[] = [];
  for (const named of given) {
    try {
      const shards = await splitIntoShards(named, onNotice);
      for (const input of shard ? await splitIntoFiles(shards) : shards)
        files.push({ input, named });
    } catch (error) {
      // A folder that cannot be listed is reported when the run reaches it.
      if (!(error instanceof UserError)) throw error;
      files.push({ input: named, named, error });
    }
  }
  const finished = new Map(given.map((input): [Input, Input[]] => [input, []]));
  const passes = takeShare(files, shard).map(({ input, named, error }, index) => {
    const tally = new Tally<RowStatus>(SCAN_STATUSES);
    const pass: Pass = {
      source: readSource(input),
      ...askedOf(scanning),
      isAlone: files.length === 1 && !isDataset(input),
      repeats: scanning.repeats,
      openDecider: () => (error ? Promise.reject(error) : scanning.deciderFor(input)),
      onEnd(notices) {
        finished.get(named)!.push(input);
        const isPart = input.documents && files.some((file) => file.input.folder === input.path);
        const name = nameOf(input.path) + (isPart ? ', its documents' : '');
        if (isDataset(input)) notices.push(`${name}: ${tally.toString()}.`);
        for (const notice of notices) onNotice?.(notice);
        tally.refuseAllMalformed(input.path);
      },
      onError: scanning.onError,
    };
    return { ...pass, input, index, tallies: [tally, totals.get(named)!] };
  });

  const ofRow: ScannedRow[] = [];
  for await (const result of runPipeline(passes, scanning.engine)) {
    const { pass, piece } = result;
    if (!piece.row) continue;
    if (passes.length > 1) scanning.onFile?.(pass.index, passes.length);
    const scanned = announce(pass.input, result, scanning);
    ofRow.push(scanned);
    if (!piece.hasMore) countRow(ofRow.splice(0), pass.tallies);
    yield scanned;
  }
  for (const [input, tally] of totals) {
    const done = finished.get(input)!;
    const fileCount = sumBy(done, ({ documents }) => documents?.length ?? 1);
    const read = tally.noun === 'row' ? `${count(fileCount, 'file')}, ` : '';
    if (done.length > 1) onNotice?.(`${input.path}: ${read}${tally.toString()}.`);
    if (done.length > 0 && isDataset(input))
      onNotice?.(`${nameOf(input.path)}: ${tally.describeNoise()}`);
    scanning.onTotal?.(input, tally);
  }
}

/**
 * Passes a result to the progress, notice and overview listeners, and returns it as a `ScannedRow`.
 */
export function announce(
  input: Input,
  { piece, analysis, report = NOTHING }: PieceResult,
  { onNotice, onRow, overview }: Scanning,
): ScannedRow {
  const row = piece.row!;
  if (row.problem) onNotice?.(describeProblem(row));
  if (!piece.hasMore) onRow?.(row, analysis !== undefined);
  if (hasText(row))
    overview?.add(row, { ...report, ...measure(row.text, report), language: analysis?.language });
  return { input, piece, row, analysis, report };
}

export function countRow(
  scanned: readonly ScannedRow[],
  tallies: readonly Tally<RowStatus>[],
): void {
  const texts = scanned.flatMap(({ row, report }) =>
    hasText(row) ? measure(row.text, report) : [],
  );
  const status = statusOf(scanned, texts);
  for (const tally of tallies) tally.add(scanned[0].row, status, texts);
}

function measure(text: string, report: Report): TextFigures {
  return { text, ...figuresOf(report) };
}

function statusOf(scanned: readonly ScannedRow[], texts: readonly TextFigures[]): RowStatus {
  if (texts.length === 0)
    return scanned.some(({ row }) => row.problem) ? 'malformed' : 'without text';
  if (scanned.some(({ report }) => report.findings.length > 0))
    return texts.every(({ noiseFraction }) => noiseFraction === 1) ? 'all noise' : 'with noise';
  return texts.some(({ unsupportedLanguage }) => unsupportedLanguage) ? UNSUPPORTED : 'clean';
}
