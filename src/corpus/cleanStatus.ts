import type { Outcome } from '../engine/outcome';
import { hasText, type TextRow } from '../formats/row';
import type { PieceResult } from './pipeline';
import { amountsOf, noiseFractionOf, UNSUPPORTED } from './tally';

export const CLEAN_STATUSES = [
  'cleaned',
  'emptied',
  'dropped',
  'malformed',
  UNSUPPORTED,
  'unchanged',
] as const;
export type CleanStatus = (typeof CLEAN_STATUSES)[number] | 'without text';

/** One of a row's texts, with the outcome of scoring it. */
export type ScoredText = Outcome & Pick<TextRow, 'text'>;

export function cleanStatusOf(
  results: readonly PieceResult[],
  texts: readonly ScoredText[],
  dropAbove = 1,
): CleanStatus {
  const rows = results.map(({ piece }) => piece.row);
  if (!rows.some(hasText)) return rows.some((row) => row?.problem) ? 'malformed' : 'without text';
  if (dropAbove < 1) {
    // A text in an unsupported language counts as content here, so it lowers the share of noise.
    const amounts = amountsOf(texts.map((text) => ({ ...text, unsupportedLanguage: false })));
    if (noiseFractionOf(amounts) > dropAbove) return 'dropped';
  }
  if (texts.some(({ edits }) => edits.length > 0))
    return texts.every(({ isEmptied }) => isEmptied) ? 'emptied' : 'cleaned';
  return texts.some(({ unsupportedLanguage }) => unsupportedLanguage) ? UNSUPPORTED : 'unchanged';
}
