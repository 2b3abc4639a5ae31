/** Each row counts under one heading. */
export class Tally<Heading extends string> {
  readonly #counts: Map<string, number>;
  rows = 0;

  /** `always` are listed in this order, even at zero. Other headings follow if they occur. */
  constructor(always: readonly Heading[]) {
    this.#counts = new Map(always.map((heading) => [heading, 0]));
  }

  add(heading: Heading): void {
    this.rows++;
    this.#counts.set(heading, (this.#counts.get(heading) ?? 0) + 1);
  }

  /** As in "1,200 rows: 900 cleaned, 300 unchanged". */
  toString(): string {
    const parts = [...this.#counts].map(
      ([heading, count]) => `${count.toLocaleString('en')} ${heading}`,
    );
    return `${countRows(this.rows)}: ${parts.join(', ')}`;
  }
}

export function countRows(count: number): string {
  return `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`;
}
