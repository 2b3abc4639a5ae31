import { findingsOf, isSpared } from '../engine/outcome';
import { isDataset, type Output } from '../formats/format';
import { type Change, describeProblem, hasText } from '../formats/row';
import { type ScoredText, type CleanStatus, cleanStatusOf } from './cleanStatus';
import type { Journal } from './journal';
import type { PieceResult } from './pipeline';
import type { Scanning } from './scan';
import type { Tally } from './tally';

interface RowCleaning extends Scanning {
  dropAbove?: number;
  force?: boolean;
  output: Output;
  tally: Tally<CleanStatus>;
  spared: string[];
  journal?: Journal;
}

/** Decides what happens to one row, records that in the totals and the journal, and returns its changes. */
export function decideRow(results: PieceResult[], cleaning: RowCleaning): Change[] {
  const { output, tally, overview, journal, onNotice } = cleaning;
  const { row } = results[0].piece;
  if (!row) return results.map(({ piece }) => ({ piece }));
  cleaning.onRow?.(row, results[0].outcome !== undefined && !results[0].isRecalled);
  const isDocument = !isDataset(output.input);
  const decided = results.map((result): ScoredText | undefined => {
    const { row } = result.piece;
    if (row?.problem) onNotice?.(describeProblem(row));
    if (!hasText(row)) return undefined;
    if (!result.isRecalled) journal?.record(row, result.outcome!);
    return { ...result.outcome!, text: row.text };
  });
  const texts = decided.flatMap((text) => text ?? []);

  let status = cleanStatusOf(results, texts, isDocument ? undefined : cleaning.dropAbove);
  if (status !== 'dropped' && hasText(row) && isSpared(row, texts[0], cleaning.force)) {
    cleaning.spared.push(row.path);
    status = 'unchanged';
  }
  const ofScores = isDocument && status !== 'unchanged' ? texts.at(0)?.notices : undefined;
  for (const { message } of [...(row.notices ?? []), ...(ofScores ?? [])])
    onNotice?.(`${row.path}: ${message}`);
  tally.add(row, status, texts);
  return results.map(({ piece, converted }, i) => {
    const [text, drop] = [decided[i], status === 'dropped'];
    if (text) overview?.add(piece.row!, { ...text, findings: findingsOf(text) }, drop);
    const edits = drop || status === 'unchanged' ? [] : text?.edits;
    return { piece, drop, converted, edits, metadata: text?.metadata };
  });
}
