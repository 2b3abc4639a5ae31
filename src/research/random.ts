import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';
import { hashText } from '../text/hash';

/** Seeded draws. */
export class Random {
  readonly #generator;

  constructor(seed: string) {
    this.#generator = xoroshiro128plus(hashText(seed));
  }

  /** A generator for one document, so that its draws do not depend on the documents before it. */
  static forDocument(seed: number, index: number): Random {
    return new Random(`${seed} ${index}`);
  }

  /** Both ends included. */
  integer(lowest: number, highest: number): number {
    return unsafeUniformIntDistribution(lowest, highest, this.#generator);
  }

  chance(probability: number): boolean {
    return this.integer(0, 9999) < probability * 10000;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }

  /** Up to `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    const drawn = items.map((item) => ({ item, order: this.integer(0, 2 ** 30) }));
    return drawn
      .sort((a, b) => a.order - b.order)
      .slice(0, count)
      .map(({ item }) => item);
  }

  /** Up to `length` neighbouring items. */
  run<T>(items: readonly T[], length: number): T[] {
    const start = this.integer(0, Math.max(0, items.length - length));
    return items.slice(start, start + length);
  }
}
