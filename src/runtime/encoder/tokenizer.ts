import { Tokenizer } from '@huggingface/tokenizers';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../models/encoder.json';
import type { Vocabulary } from '../../scoring/backend';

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

/** Answers seven words in eight of web text. More would only make a long run grow. */
const CACHED_WORDS = 40_000;
const LONGEST_CACHED_WORD = 40;

/** Reads a folder's tokenizer. No token of the usual ones spans a space, so words are cached. */
export function loadVocabulary(folder: string): Vocabulary {
  const read = (name: string): object =>
    JSON.parse(readFileSync(join(folder, name), 'utf8')) as object;
  const tokenizer = new Tokenizer(read('tokenizer.json'), read('tokenizer_config.json'));
  const bare = (text: string): number[] =>
    tokenizer.encode(text, { add_special_tokens: false }).ids;
  const [marked, probe] = [tokenizer.encode('a').ids, bare('a')];
  const probeStart = marked.indexOf(probe[0]);

  const idsByWord = new Map<string, number[]>();
  return {
    opening: marked.slice(0, probeStart),
    closing: marked.slice(probeStart + probe.length),
    encodeWord(word) {
      const known = idsByWord.get(word);
      if (known) return known;
      const ids = bare(` ${word}`);
      if (idsByWord.size >= CACHED_WORDS) idsByWord.clear();
      // The key is a copy, because a slice would keep its whole document alive.
      if (word.length <= LONGEST_CACHED_WORD) idsByWord.set([...word].join(''), ids);
      return ids;
    },
    spell: (id) =>
      tokenizer
        .decode([id])
        .replace(/^##(?=.)/, '')
        .trim(),
  };
}
