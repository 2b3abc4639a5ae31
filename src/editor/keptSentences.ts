import { isEqual, union } from 'es-toolkit';
import { EventEmitter } from 'node:events';
import type { Uri } from 'vscode';
import { migrateKeptFile, readKeptFile, writeKeptFile } from '../engine/keptFile';
import { editProject, readProject } from '../engine/projectFile';
import { keptKey } from '../scoring/keptKey';

/** The sentences that the user chose to keep, remembered by content and shared by all windows. */
export class KeptSentences extends EventEmitter<{ change: [] }> {
  /** The user's list joined with a project's `keep`, by the project file's path. */
  readonly #keys = new Map<string | undefined, ReadonlySet<string>>();
  #queue: Promise<unknown> = Promise.resolve();

  /** A new sentence goes into the project file if there is one, and otherwise into the user's list. */
  constructor(
    private readonly extensionStorage: string,
    private readonly projectPath: (uri?: Uri) => string | undefined = () => undefined,
  ) {
    super();
  }

  /** As of the last `load`, `add` or `remove`. */
  keysFor(uri?: Uri): ReadonlySet<string> {
    return this.#keys.get(this.projectPath(uri)) ?? this.#keys.get(undefined) ?? new Set();
  }

  has(sentence: string, uri?: Uri): boolean {
    return this.keysFor(uri).has(keptKey(sentence));
  }

  load(uri?: Uri): Promise<void> {
    return this.#update(uri);
  }

  add(sentences: string | readonly string[], uri?: Uri): Promise<void> {
    const added = [sentences].flat().map(keptKey);
    return this.#update(uri, (keys, project) =>
      project
        ? editProject(project, 'keep', (keep = []) => union(keep, added))
        : writeKeptFile(new Set([...keys, ...added])),
    );
  }

  remove(sentences: readonly string[], uri?: Uri): Promise<void> {
    const released = sentences.map(keptKey);
    return this.#update(uri, async (keys, project) => {
      if (released.filter((key) => keys.delete(key)).length > 0) await writeKeptFile(keys);
      if (!project) return;
      const { kept } = readProject(project);
      if (!released.some((key) => kept.has(key))) return;
      await editProject(project, 'keep', (keep) =>
        keep?.filter((sentence) => !released.includes(keptKey(sentence))),
      );
    });
  }

  /** Reads the files afresh each time, because another window may have changed them. */
  #update(
    uri?: Uri,
    change?: (keys: Set<string>, project?: string) => Promise<void>,
  ): Promise<void> {
    const done = this.#queue.then(async () => {
      const project = this.projectPath(uri);
      await migrateKeptFile(this.extensionStorage);
      await change?.(await readKeptFile(), project);
      const own = await readKeptFile();
      const before = new Map(this.#keys);
      for (const path of new Set([undefined, project, ...before.keys()])) {
        try {
          this.#keys.set(path, new Set([...own, ...(path ? readProject(path).kept : [])]));
        } catch (error) {
          // An error in another project's file is reported on that project's documents.
          if (path === project) throw error;
          this.#keys.delete(path);
        }
      }
      if (!isEqual(before, this.#keys)) this.emit('change');
    });
    this.#queue = Promise.allSettled([done]);
    return done;
  }
}
