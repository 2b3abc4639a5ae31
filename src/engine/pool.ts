import { availableParallelism, totalmem } from 'node:os';
import { fromFailure } from '../base/channel';
import type { Analysis, AnalysisRequest } from '../scoring/analysis';
import { askedOf } from './asked';
import { EngineClient, type EngineOptions } from './client';
import { fromColumns } from './columns';
import { mapInOrder } from './mapInOrder';
import type { BatchResult, EngineJob, JobResult } from './protocol';

export interface Work<Item> {
  item: Item;
  /** Absent for an item that needs no scoring. It is still yielded in order. */
  job?: EngineJob;
  /** No other job will come, so this one may have every thread. */
  alone?: boolean;
  /** The size of what the item holds, such as a row's other fields. It limits reading ahead. */
  bytes?: number;
}

interface QueuedJob {
  job: EngineJob;
  work: number;
  resolve: (result: JobResult) => void;
  reject: (error: unknown) => void;
}

interface PooledEngine {
  client: EngineClient;
  /** The amount of work sent to it and not yet answered. */
  work: number;
  batches: number;
}

/** Work is measured in characters of text, plus this fixed cost per document. */
const DOCUMENT_OVERHEAD = 300;
/** Most of a page is scripts, styles and tags, which take little time. */
const PAGE_BYTES_PER_CHARACTER = 16;
/** The smallest batch takes less time than starting another engine. */
const BATCH_WORK = { least: 16_000, most: 100_000 };
/** One batch runs while the next waits in the engine, so the engine never idles between them. */
const BATCHES_PER_ENGINE = 2;
/** How far reading may run ahead of the oldest unfinished document, for each engine. */
const READ_AHEAD = 1_000_000;
/** The objects and promises of a waiting item take more memory than a short row's text. */
const ITEM_OVERHEAD = 1500;
/**
 * Enough for recurring menus and footers. A larger cache would fill with text that is seen only
 * once.
 */
const POOLED_CACHE_BYTES = 16_000_000;
const BYTES_PER_ENGINE = 600_000_000;

/** Analyzes documents on every core, and yields them in input order. */
export async function* analyzeInOrder<Document extends AnalysisRequest>(
  documents: Iterable<Document> | AsyncIterable<Document>,
  options: EngineOptions,
): AsyncGenerator<{ document: Document; analysis: Analysis }> {
  async function* work(): AsyncGenerator<Work<Document>> {
    for await (const item of documents) yield { item, job: jobOf(item) };
  }
  for await (const { item, result } of runInOrder(work(), options))
    yield { document: item, analysis: result!.analysis! };
}

/**
 * Yields each item as soon as it and all before it are done, even while waiting for more input.
 * `options.threads` is the total: a lone job gets that many threads, and several jobs get that many
 * engines.
 */
export async function* runInOrder<Item>(
  stream: AsyncIterable<Work<Item>>,
  options: EngineOptions,
): AsyncGenerator<{ item: Item; result?: JobResult }> {
  const size = poolSize(options);
  const amongMany = { cacheBytes: POOLED_CACHE_BYTES, ...options, threads: 1 };
  let pool: EnginePool | undefined;
  const start = async ({ item, job, alone }: Work<Item>): Promise<{ item: Item }> => {
    if (!job) return { item };
    pool ??= new EnginePool(size, alone ? options : amongMany);
    return pool.run(job).then((result) => ({ item, result }));
  };
  try {
    yield* mapInOrder(stream, start, {
      weightOf: ({ job, bytes = 0 }) => ITEM_OVERHEAD + Math.max(bytes, job ? workOf(job) : 0),
      hasRoom: (count, weight) => count <= size || weight <= size * READ_AHEAD,
    });
  } finally {
    pool?.dispose();
  }
}

/** Sends jobs to engines in batches, and starts engines as the work calls for them. */
export class EnginePool {
  readonly #size: number;
  readonly #options: EngineOptions;
  readonly #engines: PooledEngine[] = [];
  readonly #waiting: QueuedJob[] = [];
  #waitingWork = 0;
  #isDispatchDue = false;

  constructor(size: number, options: EngineOptions) {
    this.#size = size;
    this.#options = options;
  }

  async analyze(request: AnalysisRequest): Promise<Analysis> {
    return (await this.run(jobOf(request))).analysis!;
  }

  /** The jobs that come in one turn of the event loop can share a batch. */
  run(job: EngineJob): Promise<JobResult> {
    return new Promise((resolve, reject) => {
      const work = workOf(job);
      this.#waiting.push({ job, work, resolve, reject });
      this.#waitingWork += work;
      if (this.#isDispatchDue) return;
      this.#isDispatchDue = true;
      setImmediate(() => {
        this.#isDispatchDue = false;
        this.#dispatch();
      });
    });
  }

  dispose(): void {
    this.#waiting.length = 0;
    for (const { client } of this.#engines) client.dispose();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0) {
      const engine = this.#chooseEngine();
      if (!engine) return;
      void this.#send(engine, this.#takeBatch());
    }
  }

  #chooseEngine(): PooledEngine | undefined {
    const [engine] = this.#engines
      .filter(({ work, batches }) => batches < BATCHES_PER_ENGINE && work < 2 * BATCH_WORK.most)
      .sort((a, b) => a.work - b.work) as (PooledEngine | undefined)[];
    const isFirst = this.#engines.length === 0;
    const backlog = this.#engines.reduce((sum, { work }) => sum + work, this.#waitingWork);
    const wantsAnother = engine?.work !== 0 && backlog > this.#engines.length * BATCH_WORK.least;
    if (!wantsAnother || this.#engines.length === this.#size) return engine;
    const client = new EngineClient({ ...this.#options, skipTrials: !isFirst });
    this.#engines.push({ client, work: 0, batches: 0 });
    return this.#engines.at(-1);
  }

  /** Batches shrink as the work runs out, so that the engines finish together. */
  #takeBatch(): QueuedJob[] {
    const share = this.#waitingWork / (BATCHES_PER_ENGINE * this.#size);
    let room = Math.min(BATCH_WORK.most, Math.max(BATCH_WORK.least, share));
    const end = this.#waiting.findIndex(({ work }, i) => (room -= work) < 0 && i > 0);
    return this.#waiting.splice(0, end < 0 ? Infinity : end);
  }

  async #send(engine: PooledEngine, batch: readonly QueuedJob[]): Promise<void> {
    const work = batch.reduce((sum, each) => sum + each.work, 0);
    this.#waitingWork -= work;
    engine.work += work;
    engine.batches++;
    try {
      const jobs = batch.map(({ job }) => job);
      unpack(await engine.client.call('batch', jobs)).forEach((result, i) =>
        result.failure ? batch[i].reject(fromFailure(result.failure)) : batch[i].resolve(result),
      );
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    engine.work -= work;
    engine.batches--;
    this.#dispatch();
  }
}

export function poolSize({ threads }: EngineOptions): number {
  if (threads) return threads;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_ENGINE)));
}

function jobOf(request: AnalysisRequest): EngineJob {
  const { text, format, markup, layout, parts } = request;
  return { asked: askedOf(request), row: { text, format, markup, layout, parts } };
}

function workOf({ row, page }: EngineJob): number {
  return DOCUMENT_OVERHEAD + (page ? page.size / PAGE_BYTES_PER_CHARACTER : row.text!.length);
}

function unpack({ results, sentences }: BatchResult): JobResult[] {
  const all = fromColumns(sentences);
  let next = 0;
  return results.map(({ analysis, ...rest }) => ({
    ...rest,
    analysis: analysis && { ...analysis, sentences: all.slice(next, (next += analysis.sentences)) },
  }));
}
