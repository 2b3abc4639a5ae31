import { memoize, once, uniq } from 'es-toolkit';
import { createRequire } from 'node:module';
import type { Span } from '../../text/span';
import type * as English from './english';
import { SoundIndex } from './soundIndex';

export type WordClass = 'noun' | 'verb' | 'adjective';

export interface TaggedWord extends Span {
  /** In lower case. */
  word: string;
  /** Absent for other classes, and for words that the dictionary lacks. */
  wordClass?: WordClass | 'preposition';
}

const CLASSES: Partial<Record<string, TaggedWord['wordClass']>> = {
  NOUN: 'noun',
  VERB: 'verb',
  ADJ: 'adjective',
  ADP: 'preposition',
  // The tagger often takes "for" and "from" for conjunctions.
  SCONJ: 'preposition',
};
/** To find the classes of a word, it is tagged after each of these phrases. */
const FRAMES: Record<WordClass, string> = { noun: 'the', verb: 'they', adjective: 'it is very' };
/** Recognisers are built not to write these by mistake, and nobody wants them put in their text. */
const OFFENSIVE =
  /^(?:bastard|bitch|chink|cocks?$|dyke|fag|rap(?:e[ds]?|ing|ists?)$|retard|slut|whore)/;
const TOKEN = /[\p{L}\p{M}\p{N}]+(?:'[a-z]+)?|(?<= )'s\b|[,.;:!?()"]/gu;

export class Lexicon {
  readonly #common: string[];

  constructor(private readonly english: typeof English) {
    this.#common = uniq(english.commonWords).filter(
      (word) => /^[a-z]{2,}$/.test(word) && this.#isKnown(word) && !OFFENSIVE.test(word),
    );
  }

  /** The common words of a class. */
  readonly vocabulary: (wordClass: WordClass) => SoundIndex = memoize((wordClass: WordClass) => {
    const frame = FRAMES[wordClass];
    const at = frame.split(' ').length;
    const words = this.#common.filter(
      (word) => CLASSES[this.english.tag(`${frame} ${word} .`)[at].tag] === wordClass,
    );
    return new SoundIndex(words, (word) => this.english.dictionary[word]);
  });

  /** Tags the words in lower case, because the tagger would take any capitalised word for a name. */
  tag(sentence: string): TaggedWord[] {
    const plain = sentence
      .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
      .replaceAll('’', "'");
    const matches = [...plain.matchAll(TOKEN)];
    const shown = matches.map(([token]) => this.#standIn(token));
    const line = shown.join(' ');
    const tagAt = new Map<number, { token: string; tag: string }>();
    let searched = 0;
    for (const tagged of this.english.tag(line)) {
      const at = line.indexOf(tagged.token, searched);
      if (at < 0) continue;
      tagAt.set(at, tagged);
      searched = at + tagged.token.length;
    }
    let offset = 0;
    return matches.map(({ 0: word, index }, i) => {
      const tagged = tagAt.get(offset);
      offset += shown[i].length + 1;
      const wordClass = tagged?.token === word ? CLASSES[tagged.tag] : undefined;
      return { start: index, end: index + word.length, word, wordClass };
    });
  }

  /** The tagger remembers every new word, so unknown words are replaced to limit its memory. */
  #standIn(token: string): string {
    if (this.#isKnown(token) || !/[\p{L}\p{M}\p{N}]/u.test(token)) return token;
    return /^\p{N}/u.test(token) ? '10' : 'john';
  }

  #isKnown(word: string): boolean {
    return Object.hasOwn(this.english.dictionary, word);
  }
}

/** The bundler does not follow this require, so no start-up has to parse the dictionary. */
export const loadLexicon = once(
  () => new Lexicon(createRequire(__filename)('./english') as typeof English),
);
