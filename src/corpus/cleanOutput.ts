import type { Sink } from '../base/atomicWrite';
import { realPathOf, makeFolderFor } from '../base/files';
import type { Output } from '../formats/format';
import { resolveOutput } from '../formats/output';
import type { Change } from '../formats/row';
import type { Journal } from './journal';
import { checkLog } from './paths';
import type { RunListener } from './pipeline';
import type { FileJob, Plan } from './plan';
import { History } from './removals/history';
import type { LogPlace } from './removals/log';
import { openRewrite } from './rewrite';
import type { Scanning } from './scan';

export async function outputOf(job: FileJob, isSingle: boolean, diff?: boolean): Promise<Output> {
  const { input, to } = job;
  if (diff) {
    const checkUnchanged = (): Promise<void> => Promise.resolve();
    return { input, to, inPlace: false, isRereadable: false, checkUnchanged };
  }
  for (const path of isSingle ? [] : [job.output, job.log]) {
    if (path) await makeFolderFor(path);
  }
  return resolveOutput(input, job);
}

/** Journals, logs and diffs are imported on demand, because their libraries slow start-up. */
export async function openJournal(
  { workBase }: Output,
  settings: unknown,
  { onNotice }: RunListener,
): Promise<Journal> {
  const journal = await (await import('./journal')).Journal.open(workBase!, settings);
  if (journal.isStale) onNotice?.('An earlier run had other settings, so this one starts afresh.');
  return journal;
}

export async function openSink(output: Output, log?: LogPlace): Promise<Sink<Change>> {
  const logSink = log && (await (await import('./removals/recorders')).startLog(log, output.input));
  return openRewrite(output, logSink);
}

/** The log that the user named or, for an in-place clean, one in Winnow's history. */
export async function logOf(
  { log, input }: FileJob,
  { inPlace }: Output,
  history?: History,
): Promise<LogPlace | undefined> {
  if (log === undefined) return inPlace ? history?.placeFor(input.path) : undefined;
  if (inPlace) await checkLog({ path: log, input, inPlace });
  return { path: log, inPlace };
}

/** Parallel and resumed runs over the same inputs share a series, so that they are undone together. */
export async function openHistory(
  { jobs, named }: Plan,
  { shard }: Pick<Scanning, 'shard'>,
): Promise<History> {
  if (!shard && !jobs.some(({ mark }) => mark)) return new History();
  return new History(JSON.stringify(await Promise.all(named.map(realPathOf))));
}
