import type { TextEdit } from '../../../text/edits';

/**
 * One step of decoding a body, which can map edits back to its input. Bytes are held as Latin-1
 * strings.
 */
export interface Layer {
  text: string;
  /** Turns edits of `text` into edits of what it was decoded from. Both are ordered and disjoint. */
  toSource(edits: readonly TextEdit[]): TextEdit[];
}

/** Why a message cannot be read or written. The text is written to follow the file's name. */
export class MessageError extends Error {}

export function unchanged(text: string): Layer {
  return { text, toSource: (edits) => [...edits] };
}

export function stack(lower: Layer, decode: (source: string) => Layer): Layer {
  const upper = decode(lower.text);
  return { text: upper.text, toSource: (edits) => lower.toSource(upper.toSource(edits)) };
}

/**
 * Maps edits of a decoded text to its source, given the substitutions that decoded it. Source that
 * decodes to nothing, such as a soft line break, is counted with the character before it.
 */
export function undoSubstitutions(
  edits: readonly TextEdit[],
  substitutions: Iterator<TextEdit, void>,
): TextEdit[] {
  let next = substitutions.next().value;
  let shift = 0;
  const locate = (offset: number): number => {
    while (next && next.start + next.newText.length <= offset + shift) {
      shift += next.end - next.start - next.newText.length;
      next = substitutions.next().value;
    }
    return offset + shift;
  };
  return edits.map(({ start, end, newText }) => ({
    start: locate(start),
    end: locate(end),
    newText,
  }));
}
