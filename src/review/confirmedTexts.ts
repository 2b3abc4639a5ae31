import type { SourceText } from '../scoring/fitting/excerpts';
import { removeSpans } from '../text/edits';
import type { ReviewedDataset } from './reviewedDataset';
import { shortKey } from './rowIndex';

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
