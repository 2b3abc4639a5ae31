import type { Report } from '../../scoring/findings';
import { removeSpans } from '../../text/removal';
import type { TextFormat } from '../../text/span';

/** One line of results. Shares run from 0 to 1. */
export interface Measurement {
  /** Lines with the same table have the same figures. */
  table: string;
  name: string;
  /** How many documents were measured. */
  n: number;
  figures: Record<string, number | undefined>;
  /** 95% intervals, for those figures that have one. */
  intervals?: Record<string, [number, number]>;
  /** Where the line lies among its table's curves. */
  point?: { curve: string; amount: number };
  /** The table's figures are one quantity under several conditions, and suit a heat map. */
  isMatrix?: boolean;
}

/** Runs the product, as it is set up for the evaluation, on each text in order. */
export type FindNoise = (texts: readonly string[], format: TextFormat) => Promise<Report[]>;

export async function cleanAll(
  findNoise: FindNoise,
  texts: readonly string[],
  format: TextFormat = 'text',
): Promise<string[]> {
  const reports = await findNoise(texts, format);
  return texts.map((text, i) => removeSpans(text, reports[i].findings, format));
}
