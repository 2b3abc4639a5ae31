import { planCuts } from './clutter';
import { applyEdits, planDeletion, type TextEdit } from './edits';
import { planMarkdownRemoval } from './markdown/removal';
import { outside, type Span, type TextFormat } from './span';
import { planCueRemoval } from './subtitles';

const PLANNERS: Record<TextFormat, typeof planDeletion> = {
  text: planDeletion,
  markdown: planMarkdownRemoval,
  subtitles: planCueRemoval,
  mail: planDeletion,
};

/**
 * Plans the removal of `spans`, so that what is left parses as it did. The edits are ordered and
 * disjoint. A span that cannot go without changing the rest is left in.
 */
export function planRemoval(text: string, spans: readonly Span[], format: TextFormat): TextEdit[] {
  const { cuts, rest } = planCuts(text, spans);
  const edits = rest.length > 0 ? PLANNERS[format](text, rest) : [];
  if (cuts.length === 0) return edits;
  return [...edits, ...outside(cuts, edits)].sort((a, b) => a.start - b.start);
}

export function removeSpans(text: string, spans: readonly Span[], format: TextFormat): string {
  return applyEdits(text, planRemoval(text, spans, format));
}
