import type { ScoredSentence } from '../../scoring/analysis';
import { type Method, TRAITS } from '../../scoring/methods';

/** The distances behind a score, each named for what it is under this method. */
export function describeFigures(
  method: Method,
  { raw, rmd, mdIn, mdBackground }: ScoredSentence,
): string[] {
  const distances = [`MD_in ${mdIn.toFixed(1)}`, `MD_0 ${mdBackground.toFixed(1)}`];
  if (!TRAITS[method].leavesOut) return [`RMD ${rmd.toFixed(1)}`, ...distances];
  return [
    `ΔRMD ${raw.toFixed(2)}`,
    `the document's RMD ${rmd.toFixed(1)} with it and ${(rmd - raw).toFixed(1)} without`,
  ];
}
