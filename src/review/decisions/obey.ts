import { createHash } from 'node:crypto';
import type { Analysis } from '../../scoring/analysis';
import type { FindingOptions, Report } from '../../scoring/findings';
import { Decisions, rowKey, scorerName, type ScorerSettings } from './decisions';
import { refuseTokenMethod, reportJudged } from './judge';

/** The decisions on a dataset, as one run over its rows needs them. */
export interface Review {
  /** The side file. */
  path: string;
  count: number;
  /** Changes whenever the decisions do. */
  digest: string;
  /** The one that the curator settled for this scorer. */
  threshold?: number;
  /** Stands in for `reportFindings`. */
  report: (text: string, analysis: Analysis, options: FindingOptions) => Report;
  /** What the user should hear about. It takes every row to have been given to `report`. */
  notices(): string[];
}

/** Gives nothing if the dataset has no decisions. */
export async function loadReview(
  dataset: string,
  scorer: ScorerSettings,
): Promise<Review | undefined> {
  const { path, entries, count, rows, everywhere, thresholds } = await Decisions.load(dataset);
  if (count === 0) return undefined;
  refuseTokenMethod(scorer.method);
  const threshold = thresholds.get(scorerName(scorer));
  const unseen = new Set(rows.keys());
  return {
    path,
    count,
    digest: createHash('sha256').update(JSON.stringify(entries)).digest('hex'),
    threshold,
    report(text, analysis, options) {
      const key = rows.size > 0 ? rowKey(text) : '';
      unseen.delete(key);
      return reportJudged(text, analysis, options, { row: rows.get(key), everywhere });
    },
    notices: () => [
      ...(unseen.size > 0 ? [describeLostRows(unseen.size, rows.size)] : []),
      ...(threshold === undefined && thresholds.size > 0 ? [OTHER_SCORER] : []),
    ],
  };
}

export const OTHER_SCORER =
  'The threshold was settled for another method, profile or encoder, so it is not used.';

export function describeLostRows(lost: number, total: number): string {
  return (
    `The data has changed: of ${total} reviewed ${total === 1 ? 'row' : 'rows'}, ${lost} ` +
    `${lost === 1 ? 'is' : 'are'} edited or gone. Those decisions are set aside, and the rest hold.`
  );
}
