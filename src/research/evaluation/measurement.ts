import type { AnalysisRequest } from '../../scoring/analysis';
import type { Report } from '../../scoring/findings';
import { removeSpans } from '../../text/removal';
import type { TextFormat } from '../../text/formats';

/** One line of results. Shares run from 0 to 1. */
export interface Measurement {
  /** The title of its table. All lines of a table have the same columns. */
  table: string;
  name: string;
  /** How many documents were measured. */
  n: number;
  figures: Record<string, number | undefined>;
  /** 95% intervals, for those figures that have one. */
  intervals?: Record<string, [number, number]>;
  /** The row's curve and x value, in tables that are plotted as curves. */
  point?: { curve: string; amount: number };
  /** The table's figures are one quantity under several conditions, and suit a heat map. */
  isMatrix?: boolean;
}

/** What conversion from HTML adds to a text. */
export type Converted = Pick<AnalysisRequest, 'markup' | 'layout'>;

export type FindNoise = (
  texts: readonly string[],
  format: TextFormat,
  /** Each text's markup and layout, if the texts were converted from HTML. */
  pages?: readonly Converted[],
) => Promise<Report[]>;

export async function cleanAll(
  findNoise: FindNoise,
  texts: readonly string[],
  format: TextFormat = 'text',
): Promise<string[]> {
  const reports = await findNoise(texts, format);
  return texts.map((text, i) => removeSpans(text, reports[i].findings, format));
}

export function safetyRow(name: string, n: number, value: number | undefined): Measurement {
  return { table: 'Safety', name, n, figures: { share: value } };
}
