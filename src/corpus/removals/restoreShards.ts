import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { failAs, statOf } from '../../base/files';
import { resolveInput } from '../../formats/input';
import { checkNewFolder, resolveOutput } from '../../formats/output';
import { type Destination, listCopies, LOG_ENDING, makeCopy } from '../plan';
import { openRemovalLog } from './log';
import { restore } from './restore';

/** Restores each file that has a log in a folder of logs. One that fails does not stop the others. */
export async function restoreShards(
  folder: string,
  { log: logs, output, write }: Destination & { log: string },
  onError: (error: UserError) => void,
): Promise<void> {
  if (!(await statOf(folder))?.isDirectory())
    throw new UserError(`${logs} holds the logs of a folder, which ${folder} is not.`);
  const found = await glob(`**/*${LOG_ENDING}`, { cwd: logs, dot: true });
  const names = found.sort().map((name) => name.slice(0, -LOG_ENDING.length));
  if (names.length === 0) throw new UserError(`${logs} holds no log of removals.`);
  if (!write) await checkNewFolder(folder, output, output ? await statOf(output) : undefined);
  const report = (error: unknown): void => {
    if (!(error instanceof UserError)) throw error;
    onError(error);
  };

  const taken = new Set(names.map((name) => resolve(folder, name)));
  for (const copy of write ? [] : await listCopies([folder], taken, folder, output!))
    await makeCopy(copy).catch(report);
  const restoreOne = async (name: string): Promise<void> => {
    const target = write ? undefined : join(output!, name);
    if (target)
      await mkdir(dirname(target), { recursive: true }).catch(failAs(`Cannot write ${target}`));
    const input = await resolveInput(join(folder, name));
    const log = await openRemovalLog(join(logs, name + LOG_ENDING));
    await restore(await resolveOutput(input, { output: target, write }), log);
  };
  for (const name of names) await restoreOne(name).catch(report);
}
