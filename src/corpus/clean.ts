import type { EngineOptions } from '../engine/client';
import { analyzeStream, type Task } from '../engine/pool';
import type { Change, Piece } from '../formats/format';
import { hasText } from '../formats/input';
import type { Analysis } from '../scoring/analysis';
import type { Report } from '../scoring/findings';
import type { Method } from '../scoring/methods';
import { applyEdits, planRemoval } from '../text/edits';
import type { Journal, Outcome } from './journal';

export const FATES = [
  'cleaned',
  'emptied',
  'dropped',
  'malformed',
  'skipped as not English',
  'unchanged',
] as const;
export type Fate = (typeof FATES)[number] | 'without text';

export interface Cleaning {
  engine: EngineOptions;
  method: Method;
  report: (text: string, analysis: Analysis) => Report;
  dropAbove?: number;
  /** The input is one document. */
  alone?: boolean;
  journal?: Journal;
}

export interface CleanedPiece extends Change {
  /** Absent between rows. */
  fate?: Fate;
  /** Absent unless the row was scored in this run. */
  report?: Report;
}

/** Decides, in order, what becomes of each piece. */
export async function* cleanPieces(
  pieces: AsyncIterable<Piece>,
  cleaning: Cleaning,
): AsyncGenerator<CleanedPiece> {
  const { journal, method, alone } = cleaning;
  async function* tasks(): AsyncGenerator<Task<{ piece: Piece; recalled?: Outcome }>> {
    for await (const piece of pieces) {
      const row = hasText(piece.row) ? piece.row : undefined;
      const recalled = row && (await journal?.recall(row));
      yield {
        item: { piece, recalled },
        request: row && !recalled ? { ...row, method } : undefined,
        alone,
        bytes: piece.bytes.length,
      };
    }
  }
  for await (const { item, analysis } of analyzeStream(tasks(), cleaning.engine)) {
    const { piece, recalled } = item;
    const { row } = piece;
    if (!row) yield { piece };
    else if (!hasText(row)) yield { piece, fate: row.problem ? 'malformed' : 'without text' };
    else if (recalled) yield { piece, ...decide(row.text, recalled, cleaning) };
    else {
      const report = cleaning.report(row.text, analysis!);
      const { findings, noiseFraction } = report;
      const outcome = {
        edits: planRemoval(row.text, findings),
        noiseFraction,
        notEnglish: isNotEnglish(report),
      };
      journal?.record(row, outcome);
      yield { piece, report, ...decide(row.text, outcome, cleaning) };
    }
  }
}

export function isNotEnglish({ notices }: Report): boolean {
  return notices.some(({ code }) => code === 'not-english');
}

function decide(
  text: string,
  { edits, noiseFraction, notEnglish }: Outcome,
  { dropAbove = 1 }: Cleaning,
): Omit<CleanedPiece, 'piece'> {
  if (noiseFraction > dropAbove) return { fate: 'dropped', drop: true };
  if (edits.length === 0) return { fate: notEnglish ? 'skipped as not English' : 'unchanged' };
  return { fate: applyEdits(text, edits).trim() === '' ? 'emptied' : 'cleaned', edits };
}
