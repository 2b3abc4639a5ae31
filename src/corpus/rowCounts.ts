import { sum } from 'es-toolkit';
import { count } from '../base/wording';

/** Each row counts under one heading. */
export class RowCounts<Heading extends string> {
  readonly #counts: Map<Heading, number>;

  /** `always` are listed in this order, even at zero. Other headings follow if they occur. */
  constructor(always: readonly Heading[]) {
    this.#counts = new Map(always.map((heading) => [heading, 0]));
  }

  of(heading: Heading): number {
    return this.#counts.get(heading) ?? 0;
  }

  add(heading: Heading): void {
    this.#counts.set(heading, this.of(heading) + 1);
  }

  /** As in "1,200 rows: 900 cleaned, 300 unchanged". */
  toString(): string {
    const parts = [...this.#counts].map(
      ([heading, rows]) => `${rows.toLocaleString('en')} ${heading}`,
    );
    return `${count(sum([...this.#counts.values()]), 'row')}: ${parts.join(', ')}`;
  }
}
