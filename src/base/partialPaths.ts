import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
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
  const path = `${base}.winnow-${process.pid}-${randomBytes(3).toString('hex')}.partial`;
  const options = { force: true, recursive: true };
  const forget = onExit(() => rmSync(path, options));
  return { path, remove: () => rm(path, options).finally(forget) };
}

/** Removes what killed runs left behind. Call it before making a partial path on the same base. */
export async function sweepPartials(base: string): Promise<void> {
  const stem = `${base}.winnow-`;
  const [folder, prefix] = [dirname(stem), basename(stem)];
  for (const name of await readdir(folder).catch(() => [])) {
    const match =
      name.startsWith(prefix) && /^(\d+)-\w{6}\.partial$/.exec(name.slice(prefix.length));
    if (!match || isAnotherRun(Number(match[1]))) continue;
    await rm(join(folder, name), { force: true, recursive: true }).catch(() => undefined);
  }
}

/** In a container, each run has the process id of the one before. */
function isAnotherRun(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
