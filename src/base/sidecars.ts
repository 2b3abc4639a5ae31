// Checksum and summary files that Spark, Hadoop and Dask write beside data. Readers work without
// them but fail on stale ones, so they are removed when the data changes.
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { foldersAbove, nameWithin } from './files';

export const SIDECARS = ['**/.*.crc', '**/_metadata'];

export function checksumOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.crc`);
}

/** Removes the sidecars of a file that is about to be replaced. */
export async function removeSidecars(path: string): Promise<void> {
  await rm(checksumOf(path), { force: true });
  for (const folder of /\.(?:parquet|parq|pq)$/i.test(path) ? foldersAbove(path) : []) {
    const summary = join(folder, '_metadata');
    const content = await readFile(summary).catch(() => undefined);
    const name = nameWithin(folder, path);
    if (content?.toString('latin1', 0, 4) !== 'PAR1' || !content.includes(name)) continue;
    for (const stale of [checksumOf(summary), summary]) await rm(stale, { force: true });
  }
}
