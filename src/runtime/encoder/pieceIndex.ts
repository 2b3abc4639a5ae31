import { transcode } from 'node:buffer';

const EMPTY = 0;
const LINE_FEED = 10;
/** A slot holds a line's number in its low bits, and the top of that line's hash in the others. */
const LINE_MASK = 2 ** 20 - 1;

/** Extends the hash of a text by one UTF-16 unit. That of no text is 0. */
export function extendHash(hash: number, unit: number): number {
  return Math.imul(hash + unit + 1, 0x9e3779b1) ^ (hash >>> 15);
}

/**
 * Finds a line of a list by its text. A `Map` would need a string for each of 120,000 lines at
 * every start, and one for each try.
 */
export class PieceIndex {
  readonly #units: Uint16Array;
  /** Of each line, and last of one past the end. */
  readonly #starts: Int32Array;
  /** An open-addressed table. Line 0 cannot be found. */
  readonly #slots: Int32Array;

  /** `list` is in UTF-8. The lines before `first` are left out. */
  constructor(list: Uint8Array, count: number, first: number) {
    const { buffer, byteOffset, length } = transcode(list, 'utf8', 'utf16le');
    this.#units = new Uint16Array(buffer, byteOffset, length / 2);
    this.#starts = new Int32Array(count + 1);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count)));
    for (let line = 0; line < count; line++)
      indexLine(this.#units, this.#starts, this.#slots, line, line >= first);
  }

  line(number: number): string {
    const units = this.#units.subarray(this.#starts[number], this.#starts[number + 1] - 1);
    return String.fromCharCode(...units);
  }

  /** The line that is the stretch of `text` with this hash. */
  find(text: string, start: number, end: number, hash: number): number | undefined {
    for (let probe = hash & LINE_MASK; ; probe++) {
      const slot = this.#slots[probe & (this.#slots.length - 1)];
      if (slot === EMPTY) return undefined;
      if ((slot ^ hash) & ~LINE_MASK) continue;
      const line = slot & LINE_MASK;
      const from = this.#starts[line];
      if (this.#starts[line + 1] - 1 - from !== end - start) continue;
      let at = start;
      while (at < end && text.charCodeAt(at) === this.#units[from + at - start]) at++;
      if (at === end) return line;
    }
  }
}

/** Finds where a line ends, and gives it a slot if it `isListed`. */
function indexLine(
  units: Uint16Array,
  starts: Int32Array,
  slots: Int32Array,
  line: number,
  isListed: boolean,
): void {
  let hash = 0;
  let at = starts[line];
  for (; at < units.length && units[at] !== LINE_FEED; at++) hash = extendHash(hash, units[at]);
  starts[line + 1] = at + 1;
  let probe = hash & LINE_MASK;
  while (slots[probe & (slots.length - 1)] !== EMPTY) probe++;
  if (isListed) slots[probe & (slots.length - 1)] = (hash & ~LINE_MASK) | line;
}
