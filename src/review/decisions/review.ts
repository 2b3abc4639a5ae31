import { maxBy, uniq } from 'es-toolkit';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { contains, failAs, foldersAbove, rename, statOf } from '../../base/files';
import { DEFAULT_FIELD } from '../../formats/input';
import { isTable } from '../../formats/registry';
import { mayCoincide } from '../../formats/rows/fields';
import {
  appendToLog,
  type Decision,
  DECISIONS_ENDING,
  decisionsPath,
  type DecisionEntry,
  findOrphanedLog,
  type Log,
  readLog,
} from './decisionLog';
import { Decisions, isUsersDecision, locationOf, positionOf } from './decisions';

/** How a dataset's text is read. */
export interface ReadSettings {
  fields: readonly string[];
  /** Absent for UTF-8, or for what a web page declares. */
  encoding?: string;
}

/**
 * Every log of decisions that applies to a path: its own, those of the folders above it and, for a
 * folder, those inside it. A file obeys its own log and all those above it, merged by time, so it
 * gets the same decisions whether it is opened alone or through a folder.
 */
export class Review {
  /** Only the decisions on these fields apply. New entries record them. */
  read: ReadSettings;
  readonly #own: Log;
  /** Outermost first. They include the path's own. */
  #logs: Log[];
  /** By the paths of the logs that they merge. */
  readonly #merged = new Map<string, Decisions>();
  readonly #byFile = new Map<string, Decisions>();

  /** `readEntries` lets a run over many files read their folder's log once. */
  static async load(path: string, readEntries = readLog): Promise<Review> {
    const dataset = resolve(path);
    return new Review(dataset, await findLogs(dataset, readEntries));
  }

  /** Has no decisions, whatever is on disk. */
  static empty(path: string): Review {
    const dataset = resolve(path);
    return new Review(dataset, [{ dataset, path: decisionsPath(dataset), entries: [] }]);
  }

  private constructor(dataset: string, logs: Log[]) {
    this.#logs = logs;
    this.#own = logs.find((log) => log.dataset === dataset)!;
    this.read = this.lastRead ?? { fields: [DEFAULT_FIELD] };
  }

  /** The log that new decisions are written to. */
  get path(): string {
    return this.#own.path;
  }

  /** The paths of the logs that have entries. */
  get logPaths(): string[] {
    return this.#logs.filter(({ entries }) => entries.length > 0).map(({ path }) => path);
  }

  /** How the dataset was read for the latest entry. A folder with no entry takes it from its files. */
  get lastRead(): ReadSettings | undefined {
    const latestIn = (logs: Log[]): DecisionEntry | undefined =>
      byTime(logs.flatMap(({ entries }) => entries)).findLast(({ fields }) => fields);
    const entry = latestIn(this.#logsAbove(this.#own.dataset)) ?? latestIn(this.#logs);
    return entry && { fields: entry.fields!, encoding: entry.encoding };
  }

  /** The decisions in the path's own log, without those of the other logs. */
  get own(): Decisions {
    return this.#merge([this.#own]);
  }

  /** Every log merged, for counts and lists. To judge a row, use `on`. */
  get all(): Decisions {
    return this.#merge(this.#logs);
  }

  /** The fields that have decisions and are not being read. */
  get otherFields(): string[] {
    const entries = this.#logs.flatMap((log) => withoutUndone(log.entries)).filter(isUsersDecision);
    return uniq(entries.flatMap(({ fields = [] }) => fields)).filter((each) => !this.#reads(each));
  }

  /** The `rowKey`s in the path's own log that a complete read of the dataset should find. */
  get expectedRows(): string[] {
    return uniq(
      this.own.entries.flatMap(({ decision, fields = [] }) =>
        decision.type === 'spans' && fields.every((each) => this.#reads(each)) ? decision.row : [],
      ),
    );
  }

  /** The random sample is drawn from this many of the first rows. */
  get sampledRows(): number | undefined {
    return this.own.entries
      .flatMap(({ decision }) => (decision.type === 'sample' ? decision.rows : []))
      .at(-1);
  }

  /** The decisions that apply to the path itself, or to a file inside it. */
  on(file = this.#own.dataset): Decisions {
    if (!this.#byFile.has(file)) this.#byFile.set(file, this.#merge(this.#logsAbove(file)));
    return this.#byFile.get(file)!;
  }

  /** Saves a decision, and only then applies it. `bytes` is the dataset's size. Returns the entry's id. */
  async record(decision: Decision, bytes: number): Promise<string> {
    const { fields, encoding = 'utf-8' } = this.read;
    const entries = this.#logs.flatMap((log) => log.entries);
    // A new entry must sort last, even if another machine's clock was ahead.
    const time = Math.max(Date.now(), (maxBy(entries, timeOf)?.time ?? 0) + 1);
    const id = randomUUID().slice(0, 13);
    const entry = { id, time, bytes, fields: [...fields], encoding, decision };
    await this.adoptOrphanedLog();
    await appendToLog(this.path, entry);
    this.#own.entries.push(entry);
    this.#forgetMerged();
    return id;
  }

  /** If the dataset was renamed, gives its log the new name. */
  async adoptOrphanedLog(): Promise<void> {
    const path = decisionsPath(this.#own.dataset);
    if (this.path === path) return;
    await rename(this.path, path).catch(failAs(`Cannot rename ${this.path}`));
    this.#own.path = path;
  }

  /** Reads the path's own log again. */
  async reloadOwn(): Promise<void> {
    this.#own.entries = await readLog(this.path);
    this.#forgetMerged();
  }

  /** Finds and reads all the logs again, as another review may have added decisions. */
  async reload(): Promise<void> {
    const logs = await findLogs(this.#own.dataset, readLog);
    this.#logs = logs.map((log) =>
      log.dataset === this.#own.dataset ? Object.assign(this.#own, log) : log,
    );
    this.#forgetMerged();
  }

  #forgetMerged(): void {
    this.#merged.clear();
    this.#byFile.clear();
  }

  #logsAbove(file: string): Log[] {
    return this.#logs.filter(({ dataset }) => contains(dataset, file));
  }

  #reads(field: string): boolean {
    return this.read.fields.some((each) => mayCoincide(each, field));
  }

  #merge(logs: Log[]): Decisions {
    const key = JSON.stringify([this.read.fields, logs.map(({ path }) => path)]);
    if (!this.#merged.has(key)) {
      const { dataset } = this.#own;
      const entries = logs.flatMap((log) =>
        withoutUndone(log.entries)
          .filter(({ fields }) => fields?.some((each) => this.#reads(each)) ?? true)
          .map((entry) => (log === this.#own ? entry : rebase(entry, log.dataset, dataset))),
      );
      this.#merged.set(key, new Decisions(dataset, byTime(entries)));
    }
    return this.#merged.get(key)!;
  }
}

async function findLogs(dataset: string, readEntries: typeof readLog): Promise<Log[]> {
  const above = foldersAbove(dataset).filter((folder) => existsSync(decisionsPath(folder)));
  const inside = (await statOf(dataset))?.isDirectory() ? await reviewedInside(dataset) : [];
  const logs: Log[] = [];
  for (const each of [...above.reverse(), dataset, ...inside]) {
    const path = (isTable(each) ? await findOrphanedLog(each) : undefined) ?? decisionsPath(each);
    logs.push({ dataset: each, path, entries: existsSync(path) ? await readEntries(path) : [] });
  }
  return logs;
}

/** The files and folders under this one that have a log, outermost first. */
async function reviewedInside(folder: string): Promise<string[]> {
  const names = await glob(`**/*${DECISIONS_ENDING}`, {
    cwd: folder,
    ignore: ['**/node_modules/**'],
  });
  const datasets = names.map((name) => join(folder, name.slice(0, -DECISIONS_ENDING.length)));
  // A log whose dataset is gone may belong to a file beside it that was renamed.
  for (const parent of uniq(datasets.filter((path) => !existsSync(path)).map(dirname))) {
    for (const name of (await readdir(parent)).filter(isTable))
      if (await findOrphanedLog(join(parent, name))) datasets.push(join(parent, name));
  }
  return datasets.filter((path) => existsSync(path)).sort();
}

function withoutUndone(entries: readonly DecisionEntry[]): DecisionEntry[] {
  const undone = new Set(entries.map(({ decision }) => 'target' in decision && decision.target));
  return entries.filter(({ id, decision }) => decision.type !== 'undo' && !undone.has(id));
}

/** The sort is stable, so entries with no time stay in order, and a file's follow its folder's. */
function byTime(entries: DecisionEntry[]): DecisionEntry[] {
  return entries.toSorted((a, b) => timeOf(a) - timeOf(b));
}

function timeOf({ time = 0 }: DecisionEntry): number {
  return time;
}

/** Adapts an entry from the log of the dataset `from` to the review of `to`. */
function rebase(entry: DecisionEntry, from: string, to: string): DecisionEntry {
  const { decision } = entry;
  if (decision.type !== 'spans') return entry;
  const origin = decision.origin && {
    ...decision.origin,
    seat: positionOf(to, locationOf(from, decision.origin.seat)),
  };
  // Each review draws its own random sample.
  return { ...entry, decision: { ...decision, origin, drawn: false } };
}
