import { UserError } from '../../base/errors';
import type { Observer } from '../../base/progress';
import { rewriteTexts } from '../../corpus/rewrite';
import { refuseToOverwrite } from '../../formats/output';
import { reportFindings } from '../../scoring/findings';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { planRemoval, removeSpans } from '../../text/edits';
import { loadReview } from '../decisions/obey';
import { shortKey } from '../scan/rowIndex';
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
  { signal, onProgress }: Observer,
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

/** The rows that the curator confirmed, without their noise. */
export async function* confirmedTexts(dataset: ReviewedDataset): AsyncGenerator<SourceText> {
  const { cache, decisions } = dataset;
  const confirmed = [...decisions.rows].filter(([, row]) => row.confirmed);
  const wanted = new Set(confirmed.map(([key]) => shortKey(key)));
  for (let chunk = 0; chunk < cache.chunks && wanted.size > 0; chunk++) {
    for (const indexed of await cache.readIndex(chunk)) {
      if (!wanted.delete(indexed.key)) continue;
      const row = await dataset.judgeRow(indexed.row);
      yield { text: removeSpans(row.text, dataset.report(row).findings), format: row.format };
    }
  }
}
