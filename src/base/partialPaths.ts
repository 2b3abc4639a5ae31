import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { onExit } from 'signal-exit';

/** Matches every file and folder that a run keeps beside its output. */
export const WORK_FILES = [
  '**/*.winnow-*.partial',
  '**/*.winnow-{resume,ready,done}',
  '**/.winnow-done/**',
];

/** An unfinished file or folder. It goes when the process does, unless that is killed outright. */
export interface PartialPath {
  path: string;
  remove(): Promise<void>;
}

/** `base` is the path that the name starts with. */
export function partialPath(base: string): PartialPath {
  const path = newName(base);
  const options = { force: true, recursive: true };
  const forget = onExit(() => rmSync(path, options));
  return { path, remove: () => rm(path, options).finally(forget) };
}

/** Removes what killed runs left behind. Call it before making a partial path on the same base. */
export async function sweepPartials(base: string): Promise<void> {
  for (const path of await findAbandoned(base))
    await rm(path, { force: true, recursive: true }).catch(() => undefined);
}

/** A partial path that outlives the process. It holds what an ended run left on this base, if any did. */
export async function adoptPartial(base: string): Promise<string> {
  const path = newName(base);
  // Of two runs that find the same file, only one can rename it.
  for (const left of await findAbandoned(base)) await rename(left, path).catch(() => undefined);
  return path;
}

function newName(base: string): string {
  return `${base}.winnow-${process.pid}-${randomBytes(3).toString('hex')}.partial`;
}

async function findAbandoned(base: string): Promise<string[]> {
  const stem = `${base}.winnow-`;
  const [folder, prefix] = [dirname(stem), basename(stem)];
  return (await readdir(folder).catch(() => [])).flatMap((name) => {
    const match =
      name.startsWith(prefix) && /^(\d+)-\w{6}\.partial$/.exec(name.slice(prefix.length));
    return match && !isAnotherRun(Number(match[1])) ? [join(folder, name)] : [];
  });
}

/** In a container, each run has the process id of the one before. */
function isAnotherRun(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
