import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { digestOf } from '../../base/digest';
import { failAs } from '../../base/files';

/** Keeps slow results between runs, a file each. A key is JSON of all that its result depends on. */
export class DiskCache {
  constructor(readonly folder: string) {}

  /** The path of the file for `key`, which `make` fills the first time. */
  async file(key: unknown, make: () => Promise<string>): Promise<string> {
    const path = this.#pathOf(key);
    if (!existsSync(path)) await this.#write(path, await make());
    return path;
  }

  /** A value for each key. Those not yet kept are made by one call, which yields them in order. */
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
