import { diffArrays } from 'diff';
import { meanBy, memoize } from 'es-toolkit';
import { distance } from 'fastest-levenshtein';
import { bootstrap } from '../../measures/bootstrap';
import type { Lexicon, TaggedWord, WordClass } from '../../speech/lexicon';
import { nearest, NEIGHBOURS } from '../../speech/soundIndex';
import type { Transcript } from '../dataFolder';
import type { Measurement } from '../measurement';

interface Substitution {
  said: string;
  heard: string;
  wordClass: WordClass;
}

/** How often what a recogniser heard is among the words that the generator would draw from. */
export function evaluateRealism(
  set: string,
  transcripts: readonly Transcript[],
  lexicon: Lexicon,
): Measurement[] {
  const membersOf = memoize((wordClass: WordClass) => new Set(lexicon.vocabulary(wordClass).words));
  const trials = transcripts
    .flatMap((transcript) => findSubstitutions(transcript, lexicon))
    .map(({ said, heard, wordClass }) => {
      const vocabulary = lexicon.vocabulary(wordClass);
      const { words } = vocabulary;
      const isCommon = membersOf(wordClass).has(heard);
      const bySpelling = isCommon ? nearest(said, words, (i) => -distance(said, words[i])) : [];
      const others = words.length - Number(membersOf(wordClass).has(said));
      return {
        isCommon,
        bySound: Number(vocabulary.neighbours(said).includes(heard)),
        bySpelling: Number(bySpelling.includes(heard)),
        // Computed exactly, because a random draw would almost never hit.
        atRandom: isCommon ? NEIGHBOURS / others : 0,
      };
    });
  const measure = (sample: readonly (typeof trials)[number][]): Record<string, number> => ({
    bySound: 100 * meanBy(sample, ({ bySound }) => bySound),
    bySpelling: 100 * meanBy(sample, ({ bySpelling }) => bySpelling),
    atRandom: 100 * meanBy(sample, ({ atRandom }) => atRandom),
    soundMinusSpelling: 100 * meanBy(sample, ({ bySound, bySpelling }) => bySound - bySpelling),
  });
  const groups = {
    all: trials,
    'within our vocabulary': trials.filter(({ isCommon }) => isCommon),
  };
  return Object.entries(groups)
    .filter(([, group]) => group.length > 0)
    .map(([name, group]) => ({
      table: `Real substitutions among ${NEIGHBOURS} words (%)`,
      name: `${set}, ${name}`,
      n: group.length,
      ...bootstrap(group, measure, 'realism'),
    }));
}

/** The nouns, verbs and adjectives that were heard as one other word, between words heard right. */
export function findSubstitutions(
  { hypothesis, reference }: Transcript,
  lexicon: Lexicon,
): Substitution[] {
  const wordsOf = (text: string): TaggedWord[] =>
    lexicon.tag(text).filter(({ word }) => /[\p{L}\p{N}]/u.test(word));
  const changes = diffArrays(wordsOf(reference), wordsOf(hypothesis), {
    comparator: (a, b) => a.word === b.word,
  });
  return changes.flatMap((change, i) => {
    const next = changes.at(i + 1);
    if (!change.removed || !next?.added || change.count !== 1 || next.count !== 1) return [];
    const [{ word: said, wordClass }] = change.value;
    if (wordClass === undefined || wordClass === 'preposition') return [];
    return [{ said, heard: next.value[0].word, wordClass }];
  });
}
