import { LRUCache } from 'lru-cache';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { saveFile } from '../../base/atomicWrite';
import { digestOf } from '../../base/digest';
import { fileError } from '../../base/files';
import { type CachedRow, type IndexedRow, packIndex, unpackIndex } from './rowIndex';

/** Part of the key, so a cache in another format is never read. */
const VERSION = 3;
const UNUSED_MILLISECONDS = 30 * 24 * 3600_000;
const COMPLETE = 'complete';
/** Each chunk holds this many more characters than the last, so that the first rows show soon. */
const CHUNK_STEP = 20_000;
const LARGEST_CHUNK = 1_000_000;
const ROW_OVERHEAD = 200;
const RECENT_CHARACTERS = 5_000_000;

interface ChunkIndex {
  /** Where each row starts in the chunk's other file, and where the last one ends. */
  offsets: number[];
  numbers: Float64Array;
}

/**
 * A dataset's rows and their analyses on disk, in numbered chunks. Where a chunk ends depends only
 * on the data, so two windows that scan at once write the same files.
 */
export class ScanCache {
  isComplete = false;
  /** How many rows there are up to the end of each chunk. */
  readonly #ends: number[] = [];
  #pending: { packed: Buffer; indexed: IndexedRow }[] = [];
  #pendingSize = 0;
  readonly #recent = new LRUCache<number, CachedRow>({
    maxSize: RECENT_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + ROW_OVERHEAD,
  });
  #lastRead?: { chunk: number; index: ChunkIndex };

  /** `key` is whatever the scan depends on. */
  static async open(root: string, dataset: string, key: unknown): Promise<ScanCache> {
    const prefix = digest(dataset);
    const suffix = digest([VERSION, key]);
    try {
      await mkdir(root, { recursive: true });
      // After a folder above the dataset was renamed, its scan is still there under another prefix.
      const earlier = (await readdir(root)).find((name) => name.endsWith(suffix));
      const cache = new ScanCache(join(root, earlier ?? `${prefix}-${suffix}`));
      await mkdir(cache.folder, { recursive: true });
      await utimes(cache.folder, new Date(), new Date());
      await evict(root, prefix);
      await cache.#findChunks();
      return cache;
    } catch (error) {
      throw fileError(`Cannot keep the scan in ${root}`, error);
    }
  }

  private constructor(private readonly folder: string) {}

  get chunks(): number {
    return this.#ends.length;
  }

  get rows(): number {
    return this.#ends.at(-1) ?? 0;
  }

  /** Rows must be added in order. Returns whether this one completed a chunk. */
  async add(row: CachedRow, indexed: IndexedRow): Promise<boolean> {
    const packed = deflateRawSync(JSON.stringify(row), { level: 1 });
    // The compressor's result is a view of a much larger buffer.
    this.#pending.push({ packed: Buffer.from(packed), indexed });
    this.#pendingSize += row.text.length + ROW_OVERHEAD;
    if (this.#pendingSize < Math.min(LARGEST_CHUNK, CHUNK_STEP * (this.chunks + 1))) return false;
    await this.#flush();
    return true;
  }

  async finish(): Promise<void> {
    if (this.#pending.length > 0) await this.#flush();
    await saveFile(join(this.folder, COMPLETE), '');
    this.isComplete = true;
  }

  async readIndex(chunk: number): Promise<Iterable<IndexedRow>> {
    return unpackIndex((await this.#index(chunk)).numbers);
  }

  async readRow(row: number): Promise<CachedRow> {
    const scanned = this.#recent.get(row) ?? (await this.#loadRow(row));
    this.#recent.set(row, scanned);
    return scanned;
  }

  /** Every row so far, in order. */
  async *readAll(): AsyncGenerator<CachedRow, undefined> {
    for (let chunk = 0; chunk < this.chunks; chunk++) {
      const { offsets } = await this.#index(chunk);
      const bytes = await readFile(this.#path(chunk, 'rows'));
      for (let at = 1; at < offsets.length; at++) {
        yield unpackRow(bytes.subarray(offsets[at - 1], offsets[at]));
      }
    }
  }

  async #loadRow(row: number): Promise<CachedRow> {
    const chunk = this.#ends.findIndex((end) => row < end);
    const { offsets } = await this.#index(chunk);
    const at = row - (this.#ends[chunk - 1] ?? 0);
    const range = { start: offsets[at], end: offsets[at + 1] - 1 };
    return unpackRow(await buffer(createReadStream(this.#path(chunk, 'rows'), range)));
  }

  async #flush(): Promise<void> {
    const rows = this.#pending;
    const offsets = [0];
    for (const { packed } of rows) offsets.push(offsets.at(-1)! + packed.length);
    const index: ChunkIndex = { offsets, numbers: packIndex(rows.map(({ indexed }) => indexed)) };
    const end = this.rows + rows.length;
    await saveFile(
      join(this.folder, `${end}.rows`),
      Buffer.concat(rows.map(({ packed }) => packed)),
    );
    // Write the index last: a chunk without one is ignored.
    await saveFile(join(this.folder, `${end}.index`), serialize(index));
    this.#ends.push(end);
    this.#pending = [];
    this.#pendingSize = 0;
  }

  async #findChunks(): Promise<void> {
    const names = await readdir(this.folder);
    for (const name of names) if (name.endsWith('.index')) this.#ends.push(parseInt(name));
    this.#ends.sort((a, b) => a - b);
    this.isComplete = names.includes(COMPLETE);
  }

  async #index(chunk: number): Promise<ChunkIndex> {
    if (this.#lastRead?.chunk === chunk) return this.#lastRead.index;
    const index = deserialize(await readFile(this.#path(chunk, 'index'))) as ChunkIndex;
    this.#lastRead = { chunk, index };
    return index;
  }

  #path(chunk: number, ending: string): string {
    return join(this.folder, `${this.#ends[chunk]}.${ending}`);
  }
}

function unpackRow(bytes: Buffer): CachedRow {
  return JSON.parse(inflateRawSync(bytes).toString()) as CachedRow;
}

function digest(value: unknown): string {
  return digestOf(value).slice(0, 20);
}

/** Deletes old scans. Two stay for each dataset, so that switching a setting back needs no scan. */
async function evict(root: string, prefix: string): Promise<void> {
  const scans = await Promise.all(
    (await readdir(root)).map(async (name) => ({
      name,
      used: (await stat(join(root, name))).mtimeMs,
    })),
  );
  let own = 0;
  for (const { name, used } of scans.sort((a, b) => b.used - a.used)) {
    if ((name.startsWith(prefix) && ++own > 2) || Date.now() - used > UNUSED_MILLISECONDS) {
      await rm(join(root, name), { recursive: true, force: true });
    }
  }
}
