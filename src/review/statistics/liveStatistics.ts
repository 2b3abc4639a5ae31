import { LOWEST_SAMPLED } from '../messages/reviewPanel';
import type { ScanCache } from '../scan/scanCache';
import { Frequent } from './frequent';
import { Statistics, type Query } from './statistics';

const COUNTED_SENTENCES = 100_000;
const REPEAT_CANDIDATES = 2000;
/** A recount waits until the rows have grown by this factor, which keeps the total work linear. */
const GROWTH = 1.5;

/** Keeps the statistics up to date while the scan grows and the query changes. */
export class LiveStatistics {
  current: Statistics;
  readonly #frequent = new Frequent(COUNTED_SENTENCES);
  #query: Query;
  #chunks = 0;
  /** The chunks read at the last recount, which is when the candidates for repeats are chosen. */
  #chunksAtRecount = 0;
  #running?: Promise<void>;

  constructor(
    private readonly cache: ScanCache,
    query: Query,
    private readonly decidedKeys: () => Iterable<number>,
    private readonly onChange: () => void,
  ) {
    this.#query = query;
    this.current = new Statistics(query, [], decidedKeys());
  }

  /** The latest query. `current` may still be for an earlier one. */
  get query(): Query {
    return this.#query;
  }

  get isUpToDate(): boolean {
    return !this.#needsRecount() && this.#chunks === this.cache.chunks;
  }

  /** Resolves when `current` reflects the latest query and all the rows scanned so far. */
  update(change?: Partial<Query>): Promise<void> {
    if (change) this.#query = { ...this.#query, ...change };
    if (this.isUpToDate) return Promise.resolve();
    return (this.#running ??= this.#run());
  }

  async #run(): Promise<void> {
    try {
      do {
        await (this.#needsRecount() ? this.#recount() : this.#addChunk());
        this.onChange();
      } while (!this.isUpToDate);
    } finally {
      this.#running = undefined;
    }
  }

  #needsRecount(): boolean {
    const isIdle = this.#chunks === this.cache.chunks;
    const limit = this.#chunksAtRecount * (this.cache.isComplete ? 1 : GROWTH);
    return this.current.query !== this.#query || (isIdle && this.#chunks > limit);
  }

  /** The old statistics stay on screen until the new ones cover as many rows. */
  async #recount(): Promise<void> {
    const repeatIds = this.#frequent.top(REPEAT_CANDIDATES);
    const next = new Statistics(this.#query, repeatIds, this.decidedKeys());
    for (let chunk = 0; chunk < this.#chunks; chunk++) {
      for (const row of await this.cache.readIndex(chunk)) next.add(row);
      if (next.query !== this.#query) return;
    }
    this.current = next;
    this.#chunksAtRecount = this.#chunks;
  }

  async #addChunk(): Promise<void> {
    for (const row of await this.cache.readIndex(this.#chunks)) {
      this.current.add(row);
      for (const { id, score } of row.parts) {
        if (id !== 0 && score >= LOWEST_SAMPLED) this.#frequent.add(id);
      }
    }
    this.#chunks++;
  }
}
