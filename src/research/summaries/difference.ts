import { count } from '../../base/wording';
import type { Summary } from '../../runtime/seq2seq/request';

/**
 * A run of words. The parts that are not `added` make the first summary, and those not `removed`
 * the second.
 */
export interface DifferencePart {
  change: 'kept' | 'removed' | 'added';
  text: string;
}

/** A document's summaries before and after cleaning. */
export interface Comparison {
  before: Summary;
  after: Summary;
  difference: DifferencePart[];
  /** The number of findings that were removed. */
  findings: number;
  noiseFraction: number;
  notices: { code: string; message: string }[];
}

export const SIDES = ['before', 'after'] as const;
export type ComparisonSide = (typeof SIDES)[number];

export const SIDE_TITLES: Record<ComparisonSide, string> = {
  before: 'Before cleaning',
  after: 'After cleaning',
};

export function partsOf({ difference }: Comparison, side: ComparisonSide): DifferencePart[] {
  return difference.filter(({ change }) => change !== (side === 'before' ? 'added' : 'removed'));
}

export function describeCleaning({ before, after, findings, noiseFraction }: Comparison): string {
  if (findings === 0) return 'No noise was found, so the summary is the same.';
  const share = noiseFraction < 0.01 ? 'under 1%' : `${Math.round(100 * noiseFraction)}%`;
  const effect =
    before.text === after.text ? 'leaves the summary as it was' : 'changes the summary';
  return `Removing ${count(findings, 'finding')} (${share} of the text) ${effect}.`;
}
