import { trimmed } from '../span';
import type { PatternNoise, Stage } from './stage';

/** As in "*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***". A long title wraps once. */
const MARK = /^\*{3} ?(START|END) OF TH(?:E|IS) [^*\r\n]{0,60}BOOK\b[^*]{0,200}\*{3}[ \t]*$/gim;
/** The longest notices in use are some 2,000 characters before a book and 19,000 after it. */
const LONGEST = { opening: 5000, closing: 25_000 };
const SPEAKS_OF_TERMS = /\b(?:licen[cs]e|copyright|donat|restrictions|terms of)/i;

/** Finds the licence notices outside the START and END lines of a Project Gutenberg e-book. */
export const findEbookNotices: Stage = (text) => {
  if (!text.includes('***')) return undefined;
  const marks = [...text.matchAll(MARK)];
  // Anything but one pair may be several books, or a text that quotes the marks.
  if (marks.map(([, side]) => side.toUpperCase()).join() !== 'START,END') return undefined;
  const [first, last] = marks;
  const notices = [
    { mark: first, start: 0, end: first.index + first[0].length, longest: LONGEST.opening },
    { mark: last, start: last.index, end: text.length, longest: LONGEST.closing },
  ];
  const noise = notices.map(({ mark, start, end, longest }): PatternNoise => {
    const isNotice = end - start <= longest && SPEAKS_OF_TERMS.test(text.slice(start, end));
    const span = isNotice
      ? { start, end }
      : { start: mark.index, end: mark.index + mark[0].length };
    return {
      ...trimmed(text, span),
      kind: 'boilerplate',
      category: 'legal',
      reason: "It is an e-book archive's notice, outside the marks that start and end the book.",
    };
  });
  return { noise };
};
