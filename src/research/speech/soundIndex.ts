import { BIGRAM_COUNT, bigramProduct, phonemeBigrams } from './phonemes';

/** A word's replacement is chosen from this many of the most similar-sounding words. */
export const NEIGHBOURS = 7;

/** Finds the words that sound most like a given one, by the exact cosine of their feature bigrams. */
export class SoundIndex {
  /** Every word's bigrams, end to end. */
  readonly #bigrams: Uint16Array;
  readonly #starts = [0];
  readonly #lengths: number[];
  readonly #found = new Map<string, string[]>();

  constructor(
    readonly words: readonly string[],
    private readonly pronounce: (word: string) => string,
  ) {
    const all = words.map((word) => phonemeBigrams(pronounce(word)));
    this.#bigrams = Uint16Array.from(all.flat());
    for (const bigrams of all) this.#starts.push(this.#starts.at(-1)! + bigrams.length);
    this.#lengths = all.map((bigrams) =>
      Math.sqrt(bigrams.reduce((sum, bigram) => sum + productWith(bigrams, bigram), 0)),
    );
  }

  /** `word` needs a pronunciation, but need not be in the index. */
  neighbours(word: string): string[] {
    if (!this.#found.has(word)) this.#found.set(word, this.#search(word));
    return this.#found.get(word)!;
  }

  #search(word: string): string[] {
    const own = phonemeBigrams(this.pronounce(word));
    const products = Int32Array.from({ length: BIGRAM_COUNT }, (_, bigram) =>
      productWith(own, bigram),
    );
    return nearest(word, this.words, (i) => {
      let product = 0;
      for (let at = this.#starts[i]; at < this.#starts[i + 1]; at++)
        product += products[this.#bigrams[at]];
      return product / this.#lengths[i];
    });
  }
}

/** The words that score highest, best first and without `word` itself. A tie goes to the earlier. */
export function nearest(
  word: string,
  words: readonly string[],
  score: (index: number) => number,
): string[] {
  const best: { word: string; score: number }[] = [];
  let lowest = -Infinity;
  for (let i = 0; i < words.length; i++) {
    const value = score(i);
    if (value <= lowest || words[i] === word) continue;
    best.splice(best.findLastIndex((other) => other.score >= value) + 1, 0, {
      word: words[i],
      score: value,
    });
    if (best.length > NEIGHBOURS) best.pop();
    if (best.length === NEIGHBOURS) lowest = best[NEIGHBOURS - 1].score;
  }
  return best.map((entry) => entry.word);
}

function productWith(bigrams: readonly number[], other: number): number {
  return bigrams.reduce((sum, bigram) => sum + bigramProduct(bigram, other), 0);
}
