import { memoize } from 'es-toolkit';
import { chmodSync, statSync, writeFileSync } from 'node:fs';
import {
  access,
  constants,
  copyFile,
  mkdir,
  readFile,
  rm,
  rmdir,
  writeFile,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { saveFile, type Sink } from '../../base/atomicWrite';
import { sha256 } from '../../base/digest';
import { failAs, isInside, nameWithin, rename, requireWritable } from '../../base/files';
import { partialPath, WORK_FILES } from '../../base/partialPaths';
import { checksumOf } from '../../base/sidecars';
import { changedError, isFolder, type Output } from '../format';

const PLAN = 'plan.json';

export interface FileChange {
  /** Relative to the folder. */
  name: string;
  /** Absent for a file that is new. */
  before?: Buffer;
  /** Absent for a file that is deleted. */
  after?: Buffer;
}

/**
 * One file to replace, with the hashes of its old and new content. The new content of entry `i` is
 * staged in a file named `i`.
 */
interface StagedFile {
  name: string;
  before?: string;
  after?: string;
}

/**
 * Opens a sink for a folder's changed files. The others are copied to the output or, in place, left
 * alone.
 */
export async function stageFolder({
  input,
  target,
  inPlace,
  workBase,
}: Output): Promise<Sink<FileChange>> {
  const fail = failAs(`Cannot write ${target}`);
  const partial = partialPath(workBase!);
  await mkdir(partial.path).catch(fail);
  const sink = (inPlace ? replacement : copy)(input.path, partial.path, workBase!);
  return {
    write: (change) => sink.write(change).catch(fail),
    finish: () => sink.finish().catch(fail),
    publish: () => sink.publish().catch(fail),
    close: () => partial.remove(),
  };
}

/**
 * Finishes an in-place run that was killed, and says whether there was one. Many files cannot be
 * replaced atomically, so new contents are staged in a folder and then moved into place.
 */
export async function finishReplacing({ input, inPlace, workBase }: Output): Promise<boolean> {
  return inPlace && isFolder(input) && moveIntoPlace(input.path, workBase!);
}

function copy(input: string, staged: string, target: string): Omit<Sink<FileChange>, 'close'> {
  const changed = new Set<string>();
  const makeFolder = memoize((path: string) => mkdir(path, { recursive: true }));
  const place = async (name: string): Promise<string> => {
    await makeFolder(dirname(join(staged, name)));
    return join(staged, name);
  };
  return {
    async write({ name, before, after }) {
      changed.add(name).add(nameWithin(input, checksumOf(join(input, name))));
      if (!after) return;
      const path = await place(name);
      // No flush: the originals are kept, and waiting for the disk would take longer than cleaning.
      writeFileSync(path, after);
      if (before) chmodSync(path, statSync(join(input, name)).mode);
    },
    async finish() {
      for (const name of await glob('**', { cwd: input, dot: true, ignore: WORK_FILES })) {
        if (changed.has(name)) continue;
        await copyFile(join(input, name), await place(name)).catch(
          failAs(`Cannot copy ${join(input, name)}`),
        );
      }
    },
    async publish() {
      // Windows cannot rename onto a folder, even an empty one.
      await rmdir(target).catch(() => undefined);
      await rename(staged, target);
    },
  };
}

function replacement(
  folder: string,
  staged: string,
  workBase: string,
): Omit<Sink<FileChange>, 'close'> {
  const steps: StagedFile[] = [];
  return {
    async write({ name, before, after }) {
      const path = join(folder, name);
      if (before) {
        await Promise.all([requireWritable(path), access(dirname(path), constants.W_OK)]).catch(
          failAs(`Cannot write ${path}`),
        );
      }
      if (after)
        await writeFile(join(staged, String(steps.length)), after, { flush: true, mode: 0o600 });
      steps.push({ name, before: before && sha256(before), after: after && sha256(after) });
    },
    async finish() {
      for (const { name, before } of steps) {
        if ((await hashOfFile(join(folder, name))) !== before)
          throw changedError(join(folder, name));
      }
      await writeFile(join(staged, PLAN), JSON.stringify(steps), { flush: true });
    },
    async publish() {
      await rename(staged, readyFolder(workBase));
      await moveIntoPlace(folder, workBase);
    },
  };
}

async function moveIntoPlace(folder: string, workBase: string): Promise<boolean> {
  const ready = readyFolder(workBase);
  const plan = await readFile(join(ready, PLAN), 'utf8').catch(() => undefined);
  for (const [i, { name, before, after }] of (JSON.parse(plan ?? '[]') as StagedFile[]).entries()) {
    const path = join(folder, name);
    // Skip a file that was already replaced, or was edited since it was read.
    if (!isInside(name) || (await hashOfFile(path)) !== before) continue;
    await mkdir(dirname(path), { recursive: true });
    await (after ? saveFile(path, await readFile(join(ready, String(i)))) : rm(path));
  }
  await rm(join(ready, PLAN), { force: true });
  await rm(ready, { force: true, recursive: true });
  return plan !== undefined;
}

function readyFolder(workBase: string): string {
  return `${workBase}.winnow-ready`;
}

function hashOfFile(path: string): Promise<string | undefined> {
  return readFile(path).then(sha256, () => undefined);
}
