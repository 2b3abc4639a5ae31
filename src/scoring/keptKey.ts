import { collapseWhitespace } from '../text/span';

/** Identifies a sentence that is kept or dropped by its content, however it is wrapped or bulleted. */
export function keptKey(sentence: string): string {
  return collapseWhitespace(sentence).replace(/^(?:(?:[-*+•>]|#{1,6}|\d{1,3}[.)]) )+/, '');
}
