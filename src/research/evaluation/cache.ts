import { chunk, uniq } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { digestOf } from '../../base/digest';
import { failAs } from '../../base/files';
import type { Summary } from '../../runtime/seq2seq/request';

/** Increase this when a code change gives different summaries for the same model and settings. */
const SUMMARY_VERSION = 1;
/** An interrupted run loses at most this many summaries. */
const TEXTS_PER_CALL = 128;

/**
 * Caches slow results between runs, one file each. A key is JSON of all that its result depends on.
 */
export class DiskCache {
  constructor(readonly folder: string) {}

  /** The path of the file for `key`, which `make` fills the first time. */
  async file(key: unknown, make: () => Promise<string>): Promise<string> {
    const path = this.#pathOf(key);
    if (!existsSync(path)) await this.#write(path, await make());
    return path;
  }

  /**
   * Returns a value for each key. `make` is called once with the uncached keys, and yields their
   * values in order.
   */
  async values<Key, Value>(
    keys: readonly Key[],
    make: (missing: Key[]) => AsyncIterable<Value>,
  ): Promise<Value[]> {
    const missing = keys.filter((key) => !existsSync(this.#pathOf(key)));
    let next = 0;
    for await (const value of missing.length > 0 ? make(missing) : []) {
      await this.#write(this.#pathOf(missing[next++]), JSON.stringify(value));
    }
    const values: Value[] = [];
    for (const key of keys)
      values.push(JSON.parse(await readFile(this.#pathOf(key), 'utf8')) as Value);
    return values;
  }

  #pathOf(key: unknown): string {
    return join(this.folder, `${digestOf(key)}.json`);
  }

  async #write(path: string, content: string): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch(
      failAs(`Cannot write to the cache ${this.folder}`),
    );
    await saveFile(path, content);
  }
}

export interface SummarySource {
  /** JSON of all that a summary depends on besides its text. */
  identity: unknown;
  summarize(texts: readonly string[]): Promise<Summary[]>;
}

/** A source with an engine process of its own, which `dispose` ends. */
export type OpenSummarySource = SummarySource & { dispose(): void };

/** A summary for each text, in order. Equal texts are summarized once. */
export async function summarizeCached(
  texts: readonly string[],
  source: SummarySource,
  cache: DiskCache,
): Promise<Summary[]> {
  // Batch texts of similar length, to reduce padding.
  const distinct = uniq(texts).sort((a, b) => a.length - b.length);
  const keys = distinct.map((text) => ({ summary: SUMMARY_VERSION, by: source.identity, text }));
  const summaries = await cache.values(keys, async function* (missing) {
    for (const part of chunk(missing, TEXTS_PER_CALL)) {
      yield* await source.summarize(part.map(({ text }) => text));
    }
  });
  const byText = new Map(distinct.map((text, i) => [text, summaries[i]]));
  return texts.map((text) => byText.get(text)!);
}
