import type { Report } from '../../scoring/findings';
import { removeSpans } from '../../text/edits';
import type { TextFormat } from '../../text/span';

/** Runs the product, as it is set up for the evaluation, on each text in order. */
export type Judge = (texts: readonly string[], format: TextFormat) => Promise<Report[]>;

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

export async function cleanAll(
  judge: Judge,
  texts: readonly string[],
  format: TextFormat = 'text',
): Promise<string[]> {
  const reports = await judge(texts, format);
  return texts.map((text, i) => removeSpans(text, reports[i].findings));
}

export function visibleLength(text: string): number {
  return Array.from(text.replace(/\s+/g, '')).length;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Absent when there is nothing to divide by. */
export function ratio(part: number, whole: number): number | undefined {
  return whole ? part / whole : undefined;
}
