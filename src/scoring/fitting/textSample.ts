import { hashText } from '../../text/hash';

/** Some 25,000 sentences, past which a Gaussian hardly changes. */
export const DEFAULT_MAX_CHARACTERS = 3_000_000;

/**
 * Samples distinct texts up to a budget. It keeps those with the lowest hashes, so their order does
 * not matter.
 */
class TextSample<Item extends { text: string }> {
  readonly #maxCharacters: number;
  #entries: { item: Item; hash: number }[] = [];
  #characters = 0;

  constructor(maxCharacters = DEFAULT_MAX_CHARACTERS) {
    this.#maxCharacters = maxCharacters;
  }

  add(item: Item): void {
    // Line endings and a byte order mark must not decide what is drawn.
    const hash = hashText(item.text.replace(/\s+/g, ''));
    this.#entries.push({ item, hash });
    this.#characters += item.text.length + 1;
    if (this.#characters > 4 * this.#maxCharacters) this.#trim();
  }

  /** In the order of their hashes, which is as good as a random one. */
  get items(): Item[] {
    this.#trim();
    return this.#entries.map(({ item }) => item);
  }

  #trim(): void {
    this.#characters = 0;
    this.#entries = this.#entries
      .sort((a, b) => a.hash - b.hash)
      .filter(({ item, hash }, i, sorted) => {
        if (hash === sorted[i - 1]?.hash || this.#characters >= this.#maxCharacters) return false;
        this.#characters += item.text.replace(/\s+/g, ' ').trim().length;
        return true;
      });
  }
}

export function sampleTexts<Item extends { text: string }>(
  items: readonly Item[],
  maxCharacters?: number,
): Item[] {
  const sample = new TextSample<Item>(maxCharacters);
  for (const item of items) sample.add(item);
  return sample.items;
}

/** Like `sampleTexts`, for more text than fits in memory. */
export async function sampleStream<Item extends { text: string }>(
  items: Iterable<Item> | AsyncIterable<Item>,
  maxCharacters?: number,
  signal?: AbortSignal,
): Promise<Item[]> {
  const sample = new TextSample<Item>(maxCharacters);
  for await (const item of items) {
    signal?.throwIfAborted();
    sample.add(item);
  }
  return sample.items;
}
