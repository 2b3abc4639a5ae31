import { detach } from '../base/detach';

interface Entry {
  value: unknown;
  /** The number of the last parse that used it. */
  parse: number;
}

/**
 * Caches parsed blocks, so that reparsing an edited document skips those that did not change. Keep
 * one per open document. It is keyed by content, so results always equal a fresh parse, and it
 * holds only what the last two parses used.
 */
export class BlockCache {
  /** By kind, then by source. */
  readonly #entries = new Map<string, Map<string, Entry>>();
  #parse = 0;
  #labels = '';

  startParse(): void {
    for (const entries of this.#entries.values())
      entries.forEach(({ parse }, source) => parse < this.#parse && entries.delete(source));
    this.#parse++;
  }

  /** What a bracket means depends on the document's link definitions, so all is forgotten when they change. */
  setDefinedLabels(defined: ReadonlySet<string>): void {
    const labels = [...defined].join('\n');
    if (labels === this.#labels) return;
    this.#labels = labels;
    this.#entries.clear();
  }

  /** `kind` and `source` must hold all that `make` depends on. */
  get<Value>(kind: string, source: string, make: () => Value): Value {
    let entries = this.#entries.get(kind);
    if (!entries) this.#entries.set(kind, (entries = new Map<string, Entry>()));
    let entry = entries.get(source);
    if (!entry) entries.set(detach(source), (entry = { value: make(), parse: 0 }));
    entry.parse = this.#parse;
    return entry.value as Value;
  }
}
