import { getRepoFolderName, REGEX_COMMIT_HASH } from '@huggingface/hub';
import { link, mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { hubCacheFolder, type HubModel } from './hubPlaces';

/** One model's part of the cache that Hugging Face's own tools use, in their layout. */
export class HubCache {
  readonly folder: string;
  readonly #revision: string;

  constructor({ id, revision }: HubModel) {
    this.folder = join(hubCacheFolder(), getRepoFolderName({ type: 'model', name: id }));
    this.#revision = revision;
  }

  /** The commit that the revision stood for when it was last downloaded. */
  async commit(): Promise<string | undefined> {
    if (REGEX_COMMIT_HASH.test(this.#revision)) return this.#revision;
    const commit = await readFile(this.#reference, 'utf8').catch(() => '');
    return REGEX_COMMIT_HASH.test(commit) ? commit : undefined;
  }

  snapshot(commit: string): string {
    return join(this.folder, 'snapshots', commit);
  }

  blob(hash: string): string {
    return join(this.folder, 'blobs', hash);
  }

  /** Links the downloaded blobs into the commit's snapshot, and points the revision at that commit. */
  async publish(commit: string, files: readonly { path: string; hash: string }[]): Promise<void> {
    for (const { path, hash } of files) {
      const target = join(this.snapshot(commit), path);
      await mkdir(dirname(target), { recursive: true });
      await rm(target, { force: true });
      await place(this.blob(hash), target);
    }
    if (this.#revision === commit) return;
    await mkdir(dirname(this.#reference), { recursive: true });
    await saveFile(this.#reference, commit);
  }

  get #reference(): string {
    return join(this.folder, 'refs', this.#revision);
  }
}

/** Uses a hard link on Windows, where few users may make symbolic ones. */
function place(blob: string, target: string): Promise<void> {
  return process.platform === 'win32'
    ? link(blob, target)
    : symlink(relative(dirname(target), blob), target);
}
