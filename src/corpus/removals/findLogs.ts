import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { glob } from 'tinyglobby';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { contains, nameWithin, realPathOf, STANDARD_INPUT, statOf } from '../../base/files';
import { codecFor } from '../../formats/bytes/codec';
import { listLogs, LOG_ENDING } from './history';
import { type LogEntry, openRemovalLog, type RemovalLog, targetOfLog } from './log';

/** A log of the path that is restored, or of something in it. */
export interface FoundLog {
  /** Relative to the restored path. Empty for the path itself. */
  name: string;
  path: string;
  open(): Promise<RemovalLog>;
  /** The log is from Winnow's history, and is deleted once the original is restored in place. */
  deleteAfterRestore?: boolean;
}

/**
 * Lists the logs to restore `path` from. `given` is a log or a folder of logs. Without it, Winnow's
 * history is searched.
 */
export async function findLogs(path: string, given?: string): Promise<FoundLog[]> {
  if (given === undefined) return findInHistory(path);
  if (!(await statOf(given))?.isDirectory()) return [foundLog('', given)];
  if (!(await statOf(path))?.isDirectory())
    throw new UserError(`${given} holds the logs of a folder, which ${path} is not.`);
  const names = await glob(`**/*${LOG_ENDING}`, { cwd: given, dot: true });
  if (names.length === 0) throw new UserError(`${given} holds no log of removals.`);
  return names.sort().map((name) => foundLog(name.slice(0, -LOG_ENDING.length), join(given, name)));
}

function foundLog(name: string, path: string): FoundLog {
  return { name, path, open: () => openRemovalLog(path) };
}

async function findInHistory(path: string): Promise<FoundLog[]> {
  if (path === STANDARD_INPUT) throw new UserError('Standard input (-) needs --log.');
  const real = await realPathOf(path);
  for (const series of await listLogs()) {
    const found = new Map<string, FoundLog>();
    for (const log of series) {
      const target = await targetOfLog(log);
      if (target === undefined || found.has(target)) continue;
      if (contains(real, target)) {
        found.set(target, { ...foundLog(nameWithin(real, target), log), deleteAfterRestore: true });
      } else if (contains(target, real)) {
        const part = await partOf(await openRemovalLog(log), target, real);
        if (part) return [{ name: '', path: log, open: () => Promise.resolve(part) }];
      }
    }
    if (found.size > 0) return [...found.values()];
  }
  throw new UserError(
    `Winnow has no log of cleaning ${path} in place. If you kept one with --log, give that.`,
  );
}

/** The part of a folder's log that covers `path`. Undefined if nothing there is left to restore. */
async function partOf(
  log: RemovalLog,
  folder: string,
  path: string,
): Promise<RemovalLog | undefined> {
  const entries: LogEntry[] = [];
  for await (const entry of log.entries()) {
    const file = entry.file && join(folder, entry.file.name);
    if (!file || !contains(path, file)) continue;
    if ((await readFile(file).then(sha256, () => undefined)) === entry.file!.original) continue;
    entries.push({ ...entry, file: { ...entry.file!, name: nameWithin(path, file) } });
  }
  if (entries.length === 0) return undefined;
  const { name, original, encoding } = entries[0].file!;
  const part = {
    ...log,
    entries: () => Readable.from(entries)[Symbol.asyncIterator]() as AsyncGenerator<LogEntry>,
  };
  if (name !== '') return part;
  return { ...part, of: 'file', original, codec: encoding ? codecFor(encoding) : log.codec };
}
