import type { Span } from '../../span';
import * as phrases from './phrases';

/** A sentence of a message. `words` is what phrases are tested on. */
export interface MailSentence extends Span {
  source: string;
  words: string;
  startsLine: boolean;
}
export type Paragraph = readonly MailSentence[];

/** A bare "Unsubscribe" with less text before it is somebody's request. */
const SHORTEST_MAILING = 200;

/** The items of a row of links, or of a menu. */
export function cellsOf(sentences: Paragraph): string[] {
  return sentences
    .flatMap(({ words }) => words.split(/[|·•]| [-–/] /))
    .map(phrases.wordsOf)
    .filter((cell) => cell !== '');
}

export function isMenu(paragraph: Paragraph): boolean {
  const cells = cellsOf(paragraph);
  const known = cells.filter((cell) => phrases.MENU_LINK.test(cell));
  const isTerse = cells.every((cell) => /^[\p{L}&'-]+(?: [\p{L}&'-]+){0,2}$/u.test(cell));
  const hasControl = known.some((cell) => phrases.SITE_CONTROL.test(cell));
  return isTerse && hasControl && known.length >= Math.max(3, cells.length / 2);
}

export function isLinkRow(sentences: Paragraph): boolean {
  const cells = cellsOf(sentences);
  const isLinks = (words: string): boolean =>
    [phrases.FOOTER_LINK, phrases.WEB_VERSION, phrases.APPEAL].some((link) => link.test(words)) ||
    words.split(' ').every((word) => phrases.FOOTER_LINK.test(word));
  return cells.length > 0 && cells.every(isLinks);
}

export function offersToLeave(sentences: Paragraph): boolean {
  const cells = cellsOf(sentences);
  const isOffer = cells.length > 1 || sentences[0].start >= SHORTEST_MAILING;
  return isOffer && cells.some((cell) => /^unsubscribe$/i.test(cell)) && isLinkRow(sentences);
}
