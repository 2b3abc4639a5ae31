import manifest from '../../models/encoder.json';
import type { Vocabulary } from '../scoring/backend';
import { loadVocabulary } from './vocabulary';

export type Tokenize = (sentence: string) => number[];

/** No sentence needs more than this to fill the model, and the rest would only cost time. */
const MAX_CHARACTERS_A_TOKEN = 32;

export function loadTokenizer(modelsFolder: string): Tokenize {
  return createTokenize(loadVocabulary(modelsFolder));
}

/** Gives a sentence's token ids, opening and closing ones included, cut to `limit`. */
export function createTokenize(vocabulary: Vocabulary, limit = manifest.maxTokens): Tokenize {
  const { opening, closing } = vocabulary;
  return (sentence) => {
    const ids = [...opening];
    for (const word of sentence.slice(0, limit * MAX_CHARACTERS_A_TOKEN).split(/[ \t\r\n]+/)) {
      for (const id of vocabulary.encodeWord(word)) {
        if (ids.push(id) === limit - closing.length) return [...ids, ...closing];
      }
    }
    ids.push(...closing);
    return ids;
  };
}
