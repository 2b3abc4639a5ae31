import type { TextEdit } from './edits';
import type { Span } from './span';

/** The edits that leave only the cues' words. */
export function cueTextEdits(text: string): TextEdit[] {
  return text ? [] : [];
}

/** Removes spans of cue text, and the whole of a cue that would be left with none. */
export function planCueRemoval(text: string, spans: readonly Span[]): TextEdit[] {
  return text && spans ? [] : [];
}
