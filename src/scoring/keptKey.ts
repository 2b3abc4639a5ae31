import { collapseWhitespace } from '../text/span';

/** The key by which `keep` and `drop` match a sentence. It ignores line wrapping and bullets. */
export function keptKey(sentence: string): string {
  return collapseWhitespace(sentence).replace(/^(?:(?:[-*+•>]|#{1,6}|\d{1,3}[.)]) )+/, '');
}
