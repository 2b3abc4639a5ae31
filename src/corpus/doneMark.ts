import { readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { digestOf } from '../base/digest';
import { UserError } from '../base/errors';
import { failAs, makeFolderFor, statOf } from '../base/files';
import { jsonLine, tryParse } from '../base/json';
import { refuseNewer } from '../base/versioned';

const STORED = { format: 'winnow-done', version: 1 };
export const DONE_ENDING = `.${STORED.format}`;

interface Stored<Figures> {
  source: string;
  settings: string;
  stamp: string;
  sizes: string;
  figures: Figures;
}

/**
 * A file that records that a shard is finished. Each shard has its own, so parallel jobs never
 * write the same one.
 */
export class DoneMark<Figures> {
  readonly #settings: string;
  #stamp?: string;

  /** `settings` is everything besides the source that the outputs depend on. */
  constructor(
    private readonly path: string,
    private readonly source: string,
    private readonly outputs: readonly string[],
    settings: unknown,
  ) {
    this.#settings = digestOf(settings);
  }

  /** Returns the saved totals, unless something has changed since. Call this before starting work. */
  async read(): Promise<Figures | undefined> {
    this.#stamp = await this.#stampOfSource();
    const content = tryParse(await readFile(this.path, 'utf8').catch(() => ''));
    refuseNewer(this.path, content, STORED);
    const stored = (content ?? {}) as Partial<Stored<Figures>>;
    const isSame = stored.stamp === this.#stamp;
    const isOfAnotherSource = !isSame && stored.source && stored.source !== resolve(this.source);
    if (isOfAnotherSource && !this.#isInPlace && (await statOf(this.outputs[0]))) {
      throw new UserError(
        `${this.outputs[0]} was made from ${stored.source}, so ${this.source} does not replace it.`,
      );
    }
    const isCurrent = stored.settings === this.#settings && stored.sizes === (await this.#sizes());
    return isSame && isCurrent ? stored.figures : undefined;
  }

  async write(figures: Figures): Promise<void> {
    const stored: Stored<Figures> = {
      source: resolve(this.source),
      settings: this.#settings,
      stamp: this.#isInPlace ? await this.#stampOfSource() : this.#stamp!,
      sizes: await this.#sizes(),
      figures,
    };
    await makeFolderFor(this.path);
    // A torn or lost mark only has the shard done again, which matters if it was cleaned in place.
    const line = jsonLine({ ...STORED, ...stored });
    await writeFile(this.path, line, { flush: this.#isInPlace }).catch(
      failAs(`Cannot write ${this.path}`),
    );
  }

  get #isInPlace(): boolean {
    return this.outputs[0] === this.source;
  }

  async #stampOfSource(): Promise<string> {
    const stats = await statOf(this.source);
    return `${stats?.size} ${stats?.mtimeNs}`;
  }

  async #sizes(): Promise<string> {
    return (await Promise.all(this.outputs.map(statOf))).map((stats) => stats?.size).join();
  }
}

/** Removes marks, so that a finished run leaves none among the user's files. */
export async function removeMarks(paths: readonly string[]): Promise<void> {
  for (const path of paths) await rm(path, { force: true });
}
