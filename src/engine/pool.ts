import { availableParallelism, totalmem } from 'node:os';
import type { Analysis, AnalysisRequest } from '../scoring/analysis';
import { askedOf } from './asked';
import { EngineClient, type EngineOptions } from './client';
import { mapInOrder } from './mapInOrder';

interface Analyzed<Document> {
  document: Document;
  analysis: Analysis;
}

export interface Work<Item> {
  item: Item;
  /** Without one, the item only keeps its place in the order. */
  request?: AnalysisRequest;
  /** No other request will come, so this one may have every thread. */
  alone?: boolean;
  /** The size of what the item holds, such as a row's other fields. It limits reading ahead. */
  bytes?: number;
}

interface Done<Item> {
  item: Item;
  analysis?: Analysis;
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
/** Holds the menus and footers that recur. The editor's size would only fill, row after row. */
const POOLED_CACHE_BYTES = 16_000_000;
const BYTES_PER_ENGINE = 600_000_000;

/**
 * Analyzes documents on every core and yields them in input order. `options.threads` is the total:
 * one document gets that many threads, and several get that many engines of one thread.
 */
export async function* analyzeInOrder<Document extends AnalysisRequest>(
  documents: Iterable<Document> | AsyncIterable<Document>,
  options: EngineOptions,
): AsyncGenerator<Analyzed<Document>> {
  for await (const { item, analysis } of analyzeStream(asWork(documents), options)) {
    yield { document: item, analysis: analysis! };
  }
}

/** Yields each item as soon as it and all before it are done, even while the input is silent. */
export async function* analyzeStream<Item>(
  stream: AsyncIterable<Work<Item>>,
  options: EngineOptions,
): AsyncGenerator<Done<Item>> {
  const size = poolSize(options);
  const amongMany = { cacheBytes: POOLED_CACHE_BYTES, ...options, threads: 1 };
  let pool: EnginePool | undefined;
  const start = async ({ item, request, alone }: Work<Item>): Promise<Done<Item>> => {
    if (!request) return { item };
    pool ??= new EnginePool(size, alone ? options : amongMany);
    const { text, format, markup, parts } = request;
    const analysis = await pool.analyze({ ...askedOf(request), text, format, markup, parts });
    return { item, analysis };
  };
  try {
    yield* mapInOrder(stream, start, {
      weightOf: ({ request, bytes = 0 }) =>
        Math.max(bytes, request ? workOf(request) : DOCUMENT_OVERHEAD),
      hasRoom: (count, weight) => count <= size || weight <= size * READ_AHEAD,
    });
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

export function poolSize({ threads }: EngineOptions): number {
  if (threads) return threads;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_ENGINE)));
}

function workOf({ text }: AnalysisRequest): number {
  return text.length + DOCUMENT_OVERHEAD;
}

/** Holds the first document back until it is known whether there is a second. */
async function* asWork<Document extends AnalysisRequest>(
  documents: Iterable<Document> | AsyncIterable<Document>,
): AsyncGenerator<Work<Document>> {
  const held: Document[] = [];
  let count = 0;
  for await (const next of documents) {
    held.push(next);
    if (++count > 1) for (const item of held.splice(0)) yield { item, request: item };
  }
  for (const item of held) yield { item, request: item, alone: true };
}
