import { applyEdits, planDeletion, type TextEdit } from './edits';
import { planMarkdownRemoval } from './markdown/removal';
import type { Span, TextFormat } from './span';
import { planCueRemoval } from './subtitles';

/**
 * Plans the removal of `spans`, so that what is left parses as it did. The edits are ordered and
 * disjoint. A span that cannot go without changing the rest is left in.
 */
export function planRemoval(text: string, spans: readonly Span[], format: TextFormat): TextEdit[] {
  if (spans.length === 0) return [];
  if (format === 'subtitles') return planCueRemoval(text, spans);
  return format === 'markdown' ? planMarkdownRemoval(text, spans) : planDeletion(text, spans);
}

export function removeSpans(text: string, spans: readonly Span[], format: TextFormat): string {
  return applyEdits(text, planRemoval(text, spans, format));
}
