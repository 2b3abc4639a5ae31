import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { failAs, rename, statOf } from '../base/files';
import { partialPath, WORK_FILES } from '../base/partialPaths';
import { SIDECARS } from '../base/sidecars';

/** Not copied: they describe the original files, and would mislead a reader of the cleaned ones. */
const STALE_FILES = ['.git/**', '.cache/huggingface/**', ...SIDECARS];

export interface Copy {
  from: string;
  to: string;
}

/** Lists the files in `folders` for which `isTaken` is false, each with its path under `output`. */
export async function listCopies(
  folders: readonly string[],
  isTaken: (path: string) => boolean,
  root: string,
  output: string,
): Promise<Copy[]> {
  return (await listAll(folders))
    .filter((path) => !isTaken(path))
    .map((from) => ({ from, to: join(output, relative(root, from)) }));
}

/** Lists the files that a copy of these folders would hold, by their absolute paths. */
export async function listAll(folders: readonly string[]): Promise<string[]> {
  const ignore = [...WORK_FILES, ...STALE_FILES];
  const found = folders.map(async (cwd) =>
    (await glob('**', { cwd, dot: true, ignore })).sort().map((name) => resolve(cwd, name)),
  );
  return [...new Set((await Promise.all(found)).flat())];
}

/** Skips a file that an earlier run has already copied. */
export async function makeCopy({ from, to }: Copy): Promise<void> {
  const [source, existing] = [await statOf(from), await statOf(to)];
  if (source && existing?.size === source.size && existing.mtimeNs >= source.mtimeNs) return;
  const partial = partialPath(to);
  try {
    await mkdir(dirname(to), { recursive: true });
    await copyFile(from, partial.path);
    await rename(partial.path, to);
  } catch (error) {
    failAs(`Cannot copy ${from}`)(error);
  } finally {
    await partial.remove().catch(() => undefined);
  }
}
