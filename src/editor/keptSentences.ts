import { EventEmitter } from 'node:events';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { keptKey } from '../scoring/findings';
import { UserError } from '../userError';

const FORMAT_VERSION = 1;
const Versioned = z.object({ formatVersion: z.int() });
const KeptFile = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  sentences: z.array(z.string()),
});

/** The sentences that the user chose to keep, remembered by content and shared by all windows. */
export class KeptSentences extends EventEmitter<{ change: [] }> {
  readonly #path: string;
  #keys: ReadonlySet<string> = new Set();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    super();
    this.#path = join(folder, 'kept-sentences.json');
  }

  /** As of the last `load`, `add` or `remove`. */
  get keys(): ReadonlySet<string> {
    return this.#keys;
  }

  has(sentence: string): boolean {
    return this.#keys.has(keptKey(sentence));
  }

  load(): Promise<void> {
    return this.#update();
  }

  add(sentence: string): Promise<void> {
    return this.#update((keys) => keys.add(keptKey(sentence)));
  }

  remove(sentences: readonly string[]): Promise<void> {
    return this.#update((keys) => sentences.forEach((sentence) => keys.delete(keptKey(sentence))));
  }

  /** Reads the file afresh each time, because another window may have changed it. */
  #update(change?: (keys: Set<string>) => void): Promise<void> {
    const done = this.#queue.then(async () => {
      const keys = await this.#read();
      if (change) {
        change(keys);
        await this.#write(keys);
      }
      const same = keys.size === this.#keys.size && [...keys].every((key) => this.#keys.has(key));
      this.#keys = keys;
      if (!same) this.emit('change');
    });
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  async #read(): Promise<Set<string>> {
    try {
      const content: unknown = JSON.parse(await readFile(this.#path, 'utf8'));
      const { formatVersion } = Versioned.parse(content);
      if (formatVersion <= FORMAT_VERSION) return new Set(KeptFile.parse(content).sentences);
      throw new UserError(
        `${this.#path} was written by a newer Winnow (format ${formatVersion}; this one reads ` +
          `${FORMAT_VERSION}). Update Winnow to use your kept sentences.`,
      );
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z.ZodError) {
        throw new UserError(`${this.#path} is damaged. Mend it, or move it away to start afresh.`);
      }
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return new Set();
      throw error;
    }
  }

  async #write(keys: ReadonlySet<string>): Promise<void> {
    const content = { formatVersion: FORMAT_VERSION, sentences: [...keys] };
    await mkdir(dirname(this.#path), { recursive: true });
    await writeFileAtomic(this.#path, `${JSON.stringify(content, null, 2)}\n`);
  }
}
