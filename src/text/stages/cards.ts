import { sumBy } from 'es-toolkit';
import { renderInline, stripLinkTargets } from '../markdown/inline';
import { findLinks, outermost } from '../markdown/links';
import type { Span } from '../span';
import type { Stage } from './stage';

/** An image, and then a blank line or a hard break, inside the link. */
const OPENS_CARD = /\[\s*!\[[^\][]*\]\([^\s()]*(?: "[^"]*")?\)[ \t]*(?:\\\r?\n|\r?\n[ \t]*\r?\n)/;
const WORD = /\p{L}+/gu;
const MIN_WORDS = 5;
/** If cards hold more than this share of the words, the page is a listing, and they are its content. */
const LARGEST_SHARE = 1 / 3;

/** Finds teaser cards: one link around a picture, heading and blurb, as web clippers write them. */
export const findCards: Stage = (text) => {
  if (!OPENS_CARD.test(text)) return undefined;
  const wordsIn = ({ start, end }: Span): number =>
    countWords(renderInline(text.slice(start, end)).text);
  const cards = outermost(findLinks(text, new Set())).filter(
    (link) =>
      OPENS_CARD.exec(text.slice(link.start, link.end))?.index === 0 && wordsIn(link) >= MIN_WORDS,
  );
  if (cards.length === 0) return undefined;
  if (sumBy(cards, wordsIn) > LARGEST_SHARE * countWords(stripLinkTargets(text))) return undefined;
  const reason = "It is a teaser: one link around another page's picture and words.";
  return {
    noise: cards.map(({ start, end }) => ({
      start,
      end,
      kind: 'link',
      category: 'teaser',
      reason,
    })),
  };
};

function countWords(text: string): number {
  let words = 0;
  while (WORD.test(text)) words++;
  return words;
}
