import { Tokenizer } from '@huggingface/tokenizers';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../models/encoder.json';
import { detach } from '../../base/detach';
import type { Vocabulary } from '../../scoring/backend';
import { type EncoderPlace, pathIn, vocabularyOf } from './bundled';
import { loadUnigram } from './unigram';

export type Tokenize = (sentence: string) => number[];

/** No sentence needs more than this to fill the model, and the rest would only cost time. */
const MAX_CHARACTERS_A_TOKEN = 32;

export function loadTokenizer(place: EncoderPlace): Tokenize {
  return createTokenize(loadBundledVocabulary(place));
}

export function loadBundledVocabulary(place: EncoderPlace): Vocabulary {
  return place.bundled === 'english'
    ? loadVocabulary(pathIn(place))
    : rememberWords(loadUnigram(vocabularyOf(place)));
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

/** No token of the usual tokenizers spans a space, so words can be cached. */
function rememberWords(vocabulary: Vocabulary): Vocabulary {
  const idsByWord = new Map<string, readonly number[]>();
  return {
    ...vocabulary,
    encodeWord(word) {
      const known = idsByWord.get(word);
      if (known) return known;
      const ids = vocabulary.encodeWord(word);
      if (idsByWord.size >= CACHED_WORDS) idsByWord.clear();
      if (word.length <= LONGEST_CACHED_WORD) idsByWord.set(detach(word), ids);
      return ids;
    },
  };
}

/** Reads a folder's `tokenizer.json`. */
export function loadVocabulary(folder: string): Vocabulary {
  const read = (name: string): object =>
    JSON.parse(readFileSync(join(folder, name), 'utf8')) as object;
  const tokenizer = new Tokenizer(read('tokenizer.json'), read('tokenizer_config.json'));
  const bare = (text: string): number[] =>
    tokenizer.encode(text, { add_special_tokens: false }).ids;
  const [marked, probe] = [tokenizer.encode('a').ids, bare('a')];
  const probeStart = marked.indexOf(probe[0]);
  return rememberWords({
    opening: marked.slice(0, probeStart),
    closing: marked.slice(probeStart + probe.length),
    encodeWord: (word) => bare(` ${word}`),
    spell: (id) =>
      tokenizer
        .decode([id])
        .replace(/^##(?=.)/, '')
        .trim(),
  });
}
