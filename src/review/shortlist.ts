/** Keeps the first `limit` items in some order, out of any number. */
export class Shortlist<T> {
  readonly #limit: number;
  readonly #compare: (a: T, b: T) => number;
  readonly #items: T[] = [];
  #last?: T;

  constructor(limit: number, compare: (a: T, b: T) => number) {
    this.#limit = limit;
    this.#compare = compare;
  }

  get items(): readonly T[] {
    this.#trim();
    return this.#items;
  }

  add(item: T): void {
    if (this.#last !== undefined && this.#compare(item, this.#last) >= 0) return;
    if (this.#items.push(item) >= 2 * this.#limit) this.#trim();
  }

  #trim(): void {
    this.#items.sort(this.#compare).splice(this.#limit);
    this.#last = this.#items[this.#limit - 1];
  }
}
