import { planDeletion, type TextEdit } from './edits';
import type { Span } from './span';

export function planMarkdownRemoval(text: string, spans: readonly Span[]): TextEdit[] {
  return planDeletion(text, spans);
}
