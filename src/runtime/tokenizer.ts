import { Tokenizer } from '@huggingface/tokenizers';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../models/encoder.json';

export type Tokenize = (sentence: string) => number[];

const CACHED_WORDS = 100_000;
const LONGEST_CACHED_WORD = 40;
/** No sentence needs more than this to fill the model, and the rest would only cost time. */
const MAX_CHARACTERS = manifest.maxTokens * 32;

/** Gives a sentence's token ids between [CLS] and [SEP], cut to the length that the encoder takes. */
export function loadTokenizer(modelsFolder: string): Tokenize {
  const read = (name: string): object =>
    JSON.parse(readFileSync(join(modelsFolder, name), 'utf8')) as object;
  const tokenizer = new Tokenizer(read('tokenizer.json'), read('tokenizer_config.json'));
  const [opening, closing] = tokenizer.encode('').ids;

  // WordPiece never looks across a space, so a word's ids can be reused.
  const idsByWord = new Map<string, number[]>();
  const encodeWord = (word: string): number[] => {
    const { ids } = tokenizer.encode(word, { add_special_tokens: false });
    if (idsByWord.size >= CACHED_WORDS) idsByWord.clear();
    // The key is a copy, because a slice would keep its whole document alive.
    if (word.length <= LONGEST_CACHED_WORD) idsByWord.set([...word].join(''), ids);
    return ids;
  };

  return (sentence) => {
    const ids = [opening];
    for (const word of sentence.slice(0, MAX_CHARACTERS).split(/[ \t\r\n]+/)) {
      for (const id of idsByWord.get(word) ?? encodeWord(word)) {
        if (ids.push(id) === manifest.maxTokens - 1) return [...ids, closing];
      }
    }
    ids.push(closing);
    return ids;
  };
}
