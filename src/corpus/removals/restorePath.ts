import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { onUserError, type UserError } from '../../base/errors';
import { foldersAbove, statOf, makeFolderFor } from '../../base/files';
import { resolveInput } from '../../formats/input';
import { checkNewFolder, resolveOutput } from '../../formats/output';
import { formatOfFile } from '../../formats/registry';
import { listCopies, makeCopy } from '../copies';
import { checkPaths } from '../paths';
import type { Destination } from '../plan';
import { findLogs, type FoundLog } from './findLogs';
import { restore } from './restore';

/** Restores a file, or every logged file in a folder. One failure does not stop the others. */
export async function restorePath(
  path: string,
  { log, output, write }: Destination,
  onError: (error: UserError) => void,
): Promise<void> {
  const logs = await findLogs(path, log);
  const isFolder = (await statOf(path))?.isDirectory();
  await checkPaths({
    reads: logs.map((each) => each.path),
    writes: [output],
    mirror: isFolder && output ? { folders: [path], output } : undefined,
  });
  if (logs[0].name === '') return restoreOne(path, logs[0], { output, write });

  if (!write) await checkNewFolder(path, output, output ? await statOf(output) : undefined);
  const report = onUserError(onError);
  const logged = new Set(logs.map(({ name }) => resolve(path, name)));
  const isLogged = (file: string): boolean =>
    [file, ...foldersAbove(file)].some((each) => logged.has(each));
  for (const copy of write ? [] : await listCopies([path], isLogged, path, output!))
    await makeCopy(copy).catch(report);
  for (const each of logs) {
    const target = write ? undefined : join(output!, each.name);
    if (target) await makeFolderFor(target);
    await restoreOne(join(path, each.name), each, { output: target, write }).catch(report);
  }
}

async function restoreOne(path: string, log: FoundLog, destination: Destination): Promise<void> {
  // A page that was cleaned as plain text gets its bytes back like any other file.
  const inputFormat = formatOfFile(path).isConverted && 'text';
  const output = await resolveOutput(await resolveInput(path, { inputFormat }), destination);
  await restore(output, await log.open());
  if (output.inPlace && log.deleteAfterRestore) await rm(log.path, { force: true });
}
