import { Tokenizer } from '@huggingface/tokenizers';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Vocabulary } from '../scoring/backend';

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
