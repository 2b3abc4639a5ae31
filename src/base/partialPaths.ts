import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { onExit } from 'signal-exit';

/** Matches every file and folder that a run keeps beside its output. */
export const WORK_FILES = [
  '**/*.winnow-*.partial',
  '**/*.winnow-{resume,ready,done}',
  '**/.winnow-done/**',
];

/** The partial paths of this process. The process id in a name is not enough, as ids are reused. */
const inUse = new Set<string>();

/** A temporary file or folder. It is removed on exit, unless the process is killed outright. */
export interface PartialPath {
  path: string;
  remove(): Promise<void>;
}

/** Reserves a temporary path that starts with `base`. Nothing is created there. */
export function partialPath(base: string): PartialPath {
  const path = claimName(base);
  const options = { force: true, recursive: true };
  const forget = onExit(() => rmSync(path, options));
  return {
    path,
    remove: () =>
      rm(path, options).finally(() => {
        forget();
        inUse.delete(path);
      }),
  };
}

/** Removes what killed runs left behind. Call it before making a partial path on the same base. */
export async function sweepPartials(base: string): Promise<void> {
  for (const path of await findAbandoned(base))
    await rm(path, { force: true, recursive: true }).catch(() => undefined);
}

/**
 * Gives `work` a partial path that is kept on exit. If an earlier run left one for the same `base`,
 * that one is taken over.
 */
export async function withAdoptedPartial(
  base: string,
  work: (path: string) => Promise<void>,
): Promise<void> {
  const path = claimName(base);
  // If two runs find the same file, only one of them succeeds in renaming it.
  for (const left of await findAbandoned(base)) await rename(left, path).catch(() => undefined);
  await work(path).finally(() => inUse.delete(path));
}

function claimName(base: string): string {
  const path = `${base}.winnow-${process.pid}-${randomBytes(3).toString('hex')}.partial`;
  inUse.add(path);
  return path;
}

async function findAbandoned(base: string): Promise<string[]> {
  const stem = `${base}.winnow-`;
  const [folder, prefix] = [dirname(stem), basename(stem)];
  return (await readdir(folder).catch(() => [])).flatMap((name) => {
    const match =
      name.startsWith(prefix) && /^(\d+)-\w{6}\.partial$/.exec(name.slice(prefix.length));
    const path = stem + name.slice(prefix.length);
    return match && !inUse.has(path) && !isAnotherRun(Number(match[1])) ? [path] : [];
  });
}

/**
 * Whether another live process has this id. Our own id does not count, as in a container every run
 * gets the same one.
 */
export function isAnotherRun(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
