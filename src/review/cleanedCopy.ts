import { refuseToOverwrite } from '../datasets/destination';
import { rewriteTexts } from '../datasets/rewrite';
import type { AnalysisObserver } from '../scoring/analysis';
import { reportFindings } from '../scoring/findings';
import { planRemoval } from '../text/edits';
import { UserError } from '../userError';
import { loadReview } from './obey';
import type { ReviewedDataset } from './reviewedDataset';

const ROWS_PER_REPORT = 500;

export interface CopySummary {
  rows: number;
  /** The rows that lost some text, emptied ones included. */
  cleaned: number;
  emptied: number;
}

/** Writes what `winnow clean` would at the threshold on show, without scanning again. */
export async function writeCleanedCopy(
  { setup, cache, scorer, options, decisions }: ReviewedDataset,
  output: string,
  { signal, onProgress }: AnalysisObserver,
): Promise<CopySummary> {
  if (!cache.isComplete) throw new UserError('A copy can be written once the scan is complete.');
  const { dataset, field, encoding } = setup;
  await refuseToOverwrite(output, [dataset, decisions.path]);
  const review = await loadReview(dataset, scorer);
  const summary = { rows: cache.rows, cleaned: 0, emptied: 0 };
  const scannedRows = cache.readAll();
  await rewriteTexts(dataset, { field, encoding, output }, async ({ index, text }) => {
    signal?.throwIfAborted();
    if (index % ROWS_PER_REPORT === 0) onProgress?.(index / cache.rows);
    let scanned = (await scannedRows.next()).value;
    while (scanned && scanned.row < index) scanned = (await scannedRows.next()).value;
    if (scanned?.text !== text)
      throw new UserError(`${dataset} has changed since it was scanned, so nothing was written.`);
    const { findings, noiseFraction } = (review?.report ?? reportFindings)(
      text,
      scanned.analysis,
      options,
    );
    summary.cleaned += Number(findings.length > 0);
    summary.emptied += Number(noiseFraction === 1);
    return planRemoval(text, findings);
  });
  return summary;
}
