import { availableParallelism, totalmem } from 'node:os';
import type { Analysis, AnalysisRequest } from '../scoring/analysis';
import { EngineClient, type EngineOptions } from './client';

export interface Analyzed<Document> {
  document: Document;
  analysis: Analysis;
}

interface Job {
  request: AnalysisRequest;
  resolve: (analysis: Analysis) => void;
  reject: (error: unknown) => void;
}

/** Work is counted in characters, and even an empty document is some. */
const DOCUMENT_OVERHEAD = 1000;
/** An engine with less than this to do would finish before another could start. */
const ENGINE_BACKLOG = 16_000;
/** How far reading may run ahead of the oldest unfinished document, for each engine. */
const READ_AHEAD = 1_000_000;
const BYTES_PER_ENGINE = 600_000_000;

/**
 * Analyzes documents on every core and yields them in input order. `options.threads` is the total:
 * one document gets that many threads, and several get that many engines of one thread.
 */
export async function* analyzeInOrder<Document extends AnalysisRequest>(
  documents: Iterable<Document> | AsyncIterable<Document>,
  options: EngineOptions,
): AsyncGenerator<Analyzed<Document>> {
  const size = options.threads || defaultPoolSize();
  const queue: { document: Document; analysis: Promise<Analysis> }[] = [];
  let pool: EnginePool | undefined;
  let queuedWork = 0;
  const takeOldest = async (): Promise<Analyzed<Document>> => {
    const { document, analysis } = queue.shift()!;
    queuedWork -= workOf(document);
    return { document, analysis: await analysis };
  };

  try {
    for await (const { item: document, alone } of markLoneItem(documents)) {
      pool ??= new EnginePool(size, alone ? options : { ...options, threads: 1 });
      const { text, format, method } = document;
      const analysis = pool.analyze({ text, format, method });
      // A failure is thrown when its document's turn comes.
      analysis.catch(() => undefined);
      queue.push({ document, analysis });
      queuedWork += workOf(document);
      while (queue.length > size && queuedWork > size * READ_AHEAD) yield await takeOldest();
    }
    while (queue.length > 0) yield await takeOldest();
  } finally {
    pool?.dispose();
  }
}

/** Starts engines as the work calls for them. */
export class EnginePool {
  readonly #size: number;
  readonly #options: EngineOptions;
  readonly #engines: { client: EngineClient; work: number }[] = [];
  readonly #waiting: Job[] = [];

  constructor(size: number, options: EngineOptions) {
    this.#size = size;
    this.#options = options;
  }

  analyze(request: AnalysisRequest): Promise<Analysis> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, resolve, reject });
      this.#dispatch();
    });
  }

  dispose(): void {
    this.#waiting.length = 0;
    for (const { client } of this.#engines) client.dispose();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0) {
      const engine = this.#engines.toSorted((a, b) => a.work - b.work).at(0);
      if (!engine || engine.work >= ENGINE_BACKLOG) {
        if (this.#engines.length === this.#size) return;
        const client = new EngineClient({ ...this.#options, skipTrials: engine !== undefined });
        this.#engines.push({ client, work: 0 });
        continue;
      }
      const { request, resolve, reject } = this.#waiting.shift()!;
      engine.work += workOf(request);
      void engine.client
        .analyze(request)
        .then(resolve, reject)
        .then(() => {
          engine.work -= workOf(request);
          this.#dispatch();
        });
    }
  }
}

function defaultPoolSize(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_ENGINE)));
}

function workOf({ text }: AnalysisRequest): number {
  return text.length + DOCUMENT_OVERHEAD;
}

/** Holds the first item back until it is known whether there is a second. */
async function* markLoneItem<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
): AsyncGenerator<{ item: Item; alone: boolean }> {
  const held: Item[] = [];
  let count = 0;
  for await (const next of items) {
    held.push(next);
    if (++count > 1) for (const item of held.splice(0)) yield { item, alone: false };
  }
  for (const item of held) yield { item, alone: true };
}
