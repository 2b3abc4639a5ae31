import { splitSentences } from '../../text/sentences';
import type { TextFormat } from '../../text/formats';
import { requireProse } from '../injection/inject';
import type { Lexicon, TaggedWord } from './lexicon';

const PREPOSITION_PAIRS = [
  ['for', 'to'],
  ['for', 'from'],
  ['from', 'to'],
  ['at', 'to'],
  ['through', 'to'],
];
/** Nobody says these: inline code, tags, link targets and link labels. */
const UNSPOKEN = /`[^`]{1,500}`|<[a-z/][^<>]{0,500}>|\]\([^()]{0,500}\)|\]\[[^\][]{0,200}\]/gi;
/**
 * What may come before and after a swappable word. This rules out parts of addresses, paths,
 * identifiers, compounds and contractions.
 */
const BEFORE_WORD = /(?:^|[\s—–…]|--)["'“‘«([*_~]*$/;
const AFTER_WORD = /^["'”’»)\]*_~.,;:!?]*(?:$|[\s—–…]|--)/;
const CONTEXT = 12;
/** Only lower case, capitalised and upper case words, whose case a replacement can copy. */
const PLAIN_CASE = /^(?:[A-Za-z][a-z]+|[A-Z]{2,})$/;

export type Swappable = Required<TaggedWord>;

/** The words that can be misheard, sentence by sentence. */
export function findSwappable(text: string, format: TextFormat, lexicon: Lexicon): Swappable[][] {
  return splitSentences(text, requireProse(format)).map(({ start, end }) => {
    const sentence = text
      .slice(start, end)
      .replace(UNSPOKEN, (markup) => ' '.repeat(markup.length));
    return lexicon
      .tag(sentence)
      .filter((tagged) => isSwappable(tagged, sentence))
      .map((word) => ({ ...word, start: start + word.start, end: start + word.end }));
  });
}

export function replacementsOf({ word, wordClass }: Swappable, lexicon: Lexicon): string[] {
  return wordClass === 'preposition'
    ? partnersOf(word)
    : lexicon.vocabulary(wordClass).neighbours(word);
}

function isSwappable(tagged: TaggedWord, sentence: string): tagged is Swappable {
  const { start, end, word, wordClass } = tagged;
  return (
    wordClass !== undefined &&
    (wordClass !== 'preposition' || partnersOf(word).length > 0) &&
    PLAIN_CASE.test(sentence.slice(start, end)) &&
    BEFORE_WORD.test(sentence.slice(Math.max(0, start - CONTEXT), start)) &&
    AFTER_WORD.test(sentence.slice(end, end + CONTEXT))
  );
}

function partnersOf(preposition: string): string[] {
  return PREPOSITION_PAIRS.filter((pair) => pair.includes(preposition))
    .flat()
    .filter((word) => word !== preposition);
}
