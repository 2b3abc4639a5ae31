import { onUserError, UserError } from '../base/errors';
import { contains, isStandardOutput, realPathOf, statOf } from '../base/files';
import { ByteSource } from '../formats/bytes/byteSource';
import { splitIntoFiles, splitIntoShards } from '../formats/folder/shards';
import { type Input, isFolder } from '../formats/format';

const ONLY_WAY_BACK = 'may be the only way back to an original';
/**
 * The first bytes of files that cannot be made again. A removal log is one, unless its header says
 * that the original was kept.
 */
const IRREPLACEABLE: [opening: RegExp, what: string][] = [
  [/^\{"format":"winnow-review"/, "holds a review's decisions"],
  [/^\{"format":"winnow-removals"(?!,"version":\d+,"inPlace":false)/, ONLY_WAY_BACK],
];

/** A removal log that the run would write, and the input that it belongs to. */
interface LogPath {
  path: string;
  input: Input;
  inPlace: boolean;
}

/** The paths that a run uses. Standard input and output, devices and undefined entries are ignored. */
interface RunPaths {
  reads: readonly (string | undefined)[];
  /** Files and folders, but not the inputs that the user asked to replace. */
  writes: readonly (string | undefined)[];
  /** Logs to write. Each may replace an earlier run's log of the same input. */
  logs?: readonly LogPath[];
  /** The logs of shards that an earlier run may have finished. Call `checkLog` before writing one. */
  laterLogs?: readonly string[];
  /** The folders that are read, and the one that mirrors them. */
  mirror?: { folders: readonly string[]; output: string };
}

/**
 * Refuses a run that would overwrite an input, another of its outputs, a removal log or a review's
 * decisions. Follows symbolic links.
 */
export async function checkPaths(paths: RunPaths): Promise<void> {
  const { reads, writes, logs = [], laterLogs = [], mirror } = paths;
  const written = await identify([...writes, ...logs.map(({ path }) => path), ...laterLogs]);
  if (written.length === 0) return;
  for (const folder of mirror?.folders ?? []) {
    if (contains(await realPathOf(folder), await realPathOf(mirror!.output))) {
      throw new UserError(
        `${mirror!.output} is in ${folder}. Name a folder outside it, or give --write.`,
      );
    }
  }
  const read = new Map(await identify(reads));
  const seen = new Set<string>();
  for (const [identity, path] of written) {
    if (read.has(identity))
      throw new UserError(
        `Writing ${path} would overwrite ${read.get(identity)}. Give another name.`,
      );
    if (seen.has(identity))
      throw new UserError(`Two of this run's outputs would both give ${path}.`);
    seen.add(identity);
  }
  for (const path of writes) {
    const reason = isStandardOutput(path) ? undefined : await whyIrreplaceable(path);
    if (reason) throw takenError(path!, reason);
  }
  for (const log of logs) await checkLog(log);
}

/** `checkPaths` for a run that does not change its inputs. */
export async function checkOutputs(
  inputs: readonly Input[],
  writes: RunPaths['writes'],
  otherReads: RunPaths['reads'] = [],
): Promise<void> {
  if (writes.every(isStandardOutput)) return;
  const reads = [...otherReads];
  for (const input of inputs) {
    // A folder that cannot be listed is reported later, when the run reaches it.
    const parts = await splitIntoShards(input).catch(onUserError(() => []));
    for (const { path } of await splitIntoFiles(parts)) reads.push(path);
    if (isFolder(input)) reads.push(input.path);
  }
  await checkPaths({ reads, writes });
}

export async function checkLog({ path, input, inPlace }: LogPath): Promise<void> {
  if (isStandardOutput(path)) throw new UserError('--log needs a file.');
  const isTaken = inPlace && (await statOf(path));
  const reason = isTaken ? ONLY_WAY_BACK : await whyIrreplaceable(path);
  // A log may be replaced if its original still exists, as when a run was killed before it replaced
  // its input.
  if (reason && !(await (await import('./removals/recorders')).isOriginalOf(path, input)))
    throw takenError(path, reason);
}

function takenError(path: string, reason: string): UserError {
  return new UserError(`${path} exists, and ${reason}. Give another name.`);
}

/** Gives each path a key that is the same for every name of one file, even if it does not exist yet. */
async function identify(paths: RunPaths['reads']): Promise<[identity: string, path: string][]> {
  const identities: [string, string][] = [];
  for (const path of paths) {
    if (isStandardOutput(path)) continue;
    const stats = await statOf(path);
    if (stats && !stats.isFile() && !stats.isDirectory()) continue;
    identities.push([stats?.ino ? `${stats.dev} ${stats.ino}` : await realPathOf(path), path]);
  }
  return identities;
}

async function whyIrreplaceable(path: string): Promise<string | undefined> {
  if (!(await statOf(path))?.isFile()) return undefined;
  try {
    for await (const chunk of new ByteSource(path)) {
      const opening = chunk.toString('latin1', 0, 100);
      return IRREPLACEABLE.find(([pattern]) => pattern.test(opening))?.[1];
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return undefined;
}
