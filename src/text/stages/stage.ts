import type { Category } from '../category';
import type { TextEdit } from '../edits';
import type { Span } from '../span';

/** Noise that is found by its position or pattern, without the model. */
export interface PatternNoise extends Span {
  kind: 'repeated' | 'boilerplate' | 'link';
  /** `debris` when absent. */
  category?: Category;
  /** Why, as a sentence for the writer. It never quotes the document. */
  reason: string;
}

/** What a stage found. Spans and edits are ordered and disjoint. */
export interface StageResult {
  /** The spans have no whitespace at their ends. */
  noise?: PatternNoise[];
  /**
   * Edits that produce the text to score, and so must also remove the noise. They are never applied
   * to the user's document. If absent, just the noise is removed.
   */
  edits?: TextEdit[];
}

/**
 * One pattern-matching pass over the previous stage's output. Undefined means that it found
 * nothing.
 */
export type Stage = (text: string) => StageResult | undefined;
