import { union } from 'es-toolkit';
import { EventEmitter } from 'node:events';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { refuseNewer, tryParse } from '../base/versioned';
import { editProject, readProject } from '../engine/projectFile';
import { keptKey } from '../scoring/keptKey';

const FORMAT_VERSION = 1;
const KeptFile = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  sentences: z.array(z.string()),
});

/** The sentences that the user chose to keep, remembered by content and shared by all windows. */
export class KeptSentences extends EventEmitter<{ change: [] }> {
  readonly #path: string;
  readonly #projectPath: () => string | undefined;
  #keys: ReadonlySet<string> = new Set();
  #queue: Promise<unknown> = Promise.resolve();

  /** Where there is a project file, new sentences go there, so that the command line keeps them too. */
  constructor(folder: string, projectPath: () => string | undefined = () => undefined) {
    super();
    this.#path = join(folder, 'kept-sentences.json');
    this.#projectPath = projectPath;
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
    const key = keptKey(sentence);
    return this.#update((keys, project) =>
      project
        ? editProject(project, 'keep', (keep = []) => union(keep, [key]))
        : this.#write(keys.add(key)),
    );
  }

  remove(sentences: readonly string[]): Promise<void> {
    const released = sentences.map(keptKey);
    return this.#update(async (keys, project) => {
      if (released.filter((key) => keys.delete(key)).length > 0) await this.#write(keys);
      if (!project) return;
      const { kept } = readProject(project);
      if (!released.some((key) => kept.has(key))) return;
      await editProject(project, 'keep', (keep) =>
        keep?.filter((sentence) => !released.includes(keptKey(sentence))),
      );
    });
  }

  /** Reads the files afresh each time, because another window may have changed them. */
  #update(change?: (keys: Set<string>, project?: string) => Promise<void>): Promise<void> {
    const done = this.#queue.then(async () => {
      const project = this.#projectPath();
      await change?.(await this.#read(), project);
      const keys = new Set([
        ...(await this.#read()),
        ...(project ? readProject(project).kept : []),
      ]);
      const same = keys.size === this.#keys.size && [...keys].every((key) => this.#keys.has(key));
      this.#keys = keys;
      if (!same) this.emit('change');
    });
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  async #read(): Promise<Set<string>> {
    const json = await readFile(this.#path, 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (json === undefined) return new Set();
    const content = tryParse(json) as { formatVersion?: unknown } | null | undefined;
    refuseNewer(this.#path, { version: content?.formatVersion }, { version: FORMAT_VERSION });
    const { data } = KeptFile.safeParse(content);
    if (data) return new Set(data.sentences);
    throw new UserError(`${this.#path} is damaged. Mend it, or move it away to start afresh.`);
  }

  async #write(keys: ReadonlySet<string>): Promise<void> {
    const content = { formatVersion: FORMAT_VERSION, sentences: [...keys] };
    await mkdir(dirname(this.#path), { recursive: true });
    await saveFile(this.#path, `${JSON.stringify(content, null, 2)}\n`);
  }
}
