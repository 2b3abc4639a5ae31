import { nearest } from './nearest';
import { BIGRAM_COUNT, bigramProduct, phonemeBigrams } from './phonemes';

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

function productWith(bigrams: readonly number[], other: number): number {
  return bigrams.reduce((sum, bigram) => sum + bigramProduct(bigram, other), 0);
}
