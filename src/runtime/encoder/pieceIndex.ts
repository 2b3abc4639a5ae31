const EMPTY = 0;

/** Extends the hash of a text by one UTF-16 unit. That of no text is 0. */
export function extendHash(hash: number, unit: number): number {
  return Math.imul(hash + unit + 1, 0x9e3779b1) ^ (hash >>> 15);
}

/**
 * Finds a line of a list by its text. A `Map` would need a string for each of 120,000 lines at
 * every start, and one for each try.
 */
export class PieceIndex {
  readonly #list: string;
  /** Of each line, and last of one past the end. */
  readonly #starts: Int32Array;
  /** An open-addressed table of line numbers. Line 0 cannot be found. */
  readonly #slots: Int32Array;

  /** The lines before `first` are left out. */
  constructor(list: string, count: number, first: number) {
    this.#list = list;
    const starts = (this.#starts = new Int32Array(count + 1));
    const slots = (this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count))));
    for (let line = 0, at = 0; line < count; line++) {
      let hash = 0;
      for (; at < list.length && list[at] !== '\n'; at++)
        hash = extendHash(hash, list.charCodeAt(at));
      starts[line + 1] = ++at;
      if (line < first) continue;
      while (slots[hash & (slots.length - 1)] !== EMPTY) hash++;
      slots[hash & (slots.length - 1)] = line;
    }
  }

  line(number: number): string {
    return this.#list.slice(this.#starts[number], this.#starts[number + 1] - 1);
  }

  /** The line that is the stretch of `text` with this hash. */
  find(text: string, start: number, end: number, hash: number): number | undefined {
    for (; ; hash++) {
      const line = this.#slots[hash & (this.#slots.length - 1)];
      if (line === EMPTY) return undefined;
      const from = this.#starts[line];
      if (this.#starts[line + 1] - 1 - from !== end - start) continue;
      let at = start;
      while (at < end && text.charCodeAt(at) === this.#list.charCodeAt(from + at - start)) at++;
      if (at === end) return line;
    }
  }
}
