import { median } from 'es-toolkit';

/** Finds the commonest of any number of ids in bounded memory, by forgetting the rare half. */
export class Frequent {
  readonly #counts = new Map<number, number>();

  constructor(private readonly capacity: number) {}

  add(id: number): void {
    this.#counts.set(id, (this.#counts.get(id) ?? 0) + 1);
    if (this.#counts.size < this.capacity) return;
    // The remaining counts are lowered too, so that an id that first appears late can overtake them.
    const cut = median([...this.#counts.values()]);
    for (const [other, count] of this.#counts) {
      if (count <= cut) this.#counts.delete(other);
      else this.#counts.set(other, count - cut);
    }
  }

  /** The counts behind this order are too low, so these are only candidates for an exact count. */
  top(limit: number): number[] {
    const entries = [...this.#counts].sort((a, b) => b[1] - a[1]);
    return entries.slice(0, limit).map(([id]) => id);
  }
}
