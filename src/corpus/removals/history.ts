// Winnow's automatic logs of in-place cleans: one folder per run, and one log per cleaned path.
import { groupBy } from 'es-toolkit';
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm, rmdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { failAs, fileError, followLinks, statOf } from '../../base/files';
import { isAnotherRun } from '../../base/partialPaths';
import { userStateFolder } from '../../base/stateFolder';
import type { LogPlace } from './log';

export const LOG_ENDING = '.removals.jsonl';
const KEPT_RUNS = 20;
const LONGEST_NAME = 40;
/** A run's folder name: its series, its process id and a random suffix. */
const RUN_NAME = /^([\da-f]{16})-(\d+)-[\da-f]{6}$/;

export class History {
  readonly #folder: string;

  /** Runs with one `series`, such as a job array or a run and its resumption, count as one. */
  constructor(series: string = randomBytes(8).toString('hex')) {
    const name = [sha256(series).slice(0, 16), process.pid, randomBytes(3).toString('hex')];
    this.#folder = join(historyFolder(), name.join('-'));
  }

  async placeFor(path: string): Promise<LogPlace> {
    const target = await followLinks(path).catch(failAs(`Cannot read ${path}`));
    await mkdir(this.#folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
      const { message } = fileError(`Cannot keep a log of ${path} in ${historyFolder()}`, error);
      throw new UserError(`${message} Give --log or --no-log.`);
    });
    const name = `${sha256(target).slice(0, 16)}-${basename(target).slice(0, LONGEST_NAME)}${LOG_ENDING}`;
    return { path: join(this.#folder, name), inPlace: true, target };
  }

  /** Forgets the oldest runs. A failure leaves them for the next run to remove. */
  async close(): Promise<void> {
    if (!(await statOf(this.#folder))) return;
    await rmdir(this.#folder).catch(() => undefined);
    let kept = 0;
    for (const runs of await listSeries()) {
      const hasLogs = runs.some(({ logs }) => logs.length > 0);
      if ((hasLogs && ++kept <= KEPT_RUNS) || runs.some(({ pid }) => isAnotherRun(pid))) continue;
      for (const { folder } of runs)
        await rm(folder, { recursive: true, force: true }).catch(() => undefined);
    }
  }
}

/** The logs grouped by series. Newer series come first, and so do newer runs within one. */
export async function listLogs(): Promise<string[][]> {
  return (await listSeries()).map((runs) => runs.flatMap(({ logs }) => logs));
}

interface LoggedRun {
  folder: string;
  series: string;
  pid: number;
  logs: string[];
  /** When its last log was written. */
  time: number;
}

async function listSeries(): Promise<LoggedRun[][]> {
  const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
  const runs: LoggedRun[] = [];
  for (const name of await namesIn(historyFolder())) {
    const [, series, pid] = RUN_NAME.exec(name) ?? [];
    if (!series) continue;
    const folder = join(historyFolder(), name);
    const names = (await namesIn(folder)).filter((each) => each.endsWith(LOG_ENDING));
    const logs = names.map((each) => join(folder, each));
    let time = 0;
    for (const log of logs) time = Math.max(time, Number((await statOf(log))?.mtimeMs ?? 0));
    runs.push({ folder, series, pid: Number(pid), logs, time });
  }
  runs.sort((a, b) => b.time - a.time);
  // The prefix keeps the order: an object sorts keys that are all digits.
  return Object.values(groupBy(runs, ({ series }) => `series ${series}`));
}

function historyFolder(): string {
  return join(userStateFolder(), 'runs');
}
