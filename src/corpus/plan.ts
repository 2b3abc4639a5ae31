import { uniqBy } from 'es-toolkit';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { sha256 } from '../base/digest';
import { UserError } from '../base/errors';
import { failAs, isStandardOutput, rename, STANDARD_INPUT, statOf } from '../base/files';
import { isPacked, packingOf } from '../base/packing';
import { partialPath, WORK_FILES } from '../base/partialPaths';
import { renamer } from '../formats/folder/folder';
import { type Share, splitIntoFiles, splitIntoShards, takeShare } from '../formats/folder/shards';
import { isInside, nameWithin } from '../formats/folder/staging';
import { type Input, isArchive, isDataset, isFolder } from '../formats/format';
import { isTable } from '../formats/registry';
import type { ProseFormat } from '../text/span';
import { DONE_ENDING } from './doneMark';

export const LOG_ENDING = '.removals.jsonl';
/** Each describes the files as they were, and would mislead or stop a reader of the new ones. */
const STALE_FILES = ['.git/**', '.cache/huggingface/**', '**/.*.crc', '**/_metadata'];

/** Where the user wants the cleaned copies. With neither `output` nor `write`, on standard output. */
export interface Destination {
  output?: string;
  write?: boolean;
  to?: ProseFormat;
  log?: string;
}

export interface Job extends Destination {
  input: Input;
  /** Of its `DoneMark`. */
  mark?: string;
}

export interface Plan {
  jobs: Job[];
  /** One job, whose failure is the run's. */
  isSingle: boolean;
  copies: Copy[];
  /** The marks that go when every job is done. */
  passingMarks: string[];
  /** Where the verdicts on repeats are kept, for a resumed run and for other shares. */
  repeatsPath?: string;
}

export interface Copy {
  from: string;
  to: string;
}

interface Planning extends Destination {
  shard?: Share;
  /** Nothing is written. */
  diff?: boolean;
  onNotice?: (message: string) => void;
}

/** Settles which files are cleaned and where each goes. Several mirror the tree that they are in. */
export async function planCleaning(inputs: readonly Input[], asked: Planning): Promise<Plan> {
  const { output, write, to, log, shard, diff, onNotice } = asked;
  const [first] = inputs;
  const split = (await Promise.all(inputs.map((input) => splitIntoShards(input, onNotice)))).flat();
  const isOne = split.length === 1 && split[0] === first && !shard;
  if (isOne && !(isFolder(first) ? diff : await isFolderName(output))) {
    const jobs = [{ input: first, output, write, to, log }];
    return { jobs, isSingle: true, copies: [], passingMarks: [] };
  }

  if (!diff && inputs.some(({ path }) => path === STANDARD_INPUT))
    throw new UserError('Standard input (-) has no name to be written under. Clean it alone.');
  const files = uniqBy(await splitIntoFiles(split), ({ path }) => resolve(path));
  const root = commonFolder(inputs);
  if (!diff && !write) await claimOutput(inputs, output);
  if (log !== undefined && (await statOf(log))?.isFile())
    throw new UserError(`Each file has its own log, so --log needs a folder, which ${log} is not.`);

  const nameOfPage = renamer(root, to);
  const all = files.map((input): Job => {
    const name = nameWithin(root, input.path);
    const job = { input, write, to, log: log && join(log, name + LOG_ENDING) };
    if (diff) return job;
    if (write) return { ...job, mark: isDataset(input) ? markInPlace(input) : undefined };
    const { format } = input;
    const renamed = format.isConverted && (isArchive(format) ? asJsonLines : nameOfPage)(name);
    return { ...job, output: join(output!, renamed || name), mark: markIn(output!, name) };
  });
  refuseSharedOutput(all);
  const jobs = takeShare(all, shard);
  const folders = diff || write ? [] : inputs.filter(isFolder).map(({ path }) => path);
  const taken = new Set(files.map(({ path }) => resolve(path)));
  const home = write ? files[0].folder : output;
  const repeatsPath = home
    ? join(home, DONE_ENDING, 'repeats')
    : `${files[0].path}.repeats${DONE_ENDING}`;
  const passingMarks = jobs.flatMap(({ input, mark }) => (write && !input.folder && mark) || []);
  return {
    jobs,
    isSingle: false,
    repeatsPath: diff ? undefined : repeatsPath,
    copies: takeShare(await listCopies(folders, taken, root, output!), shard),
    passingMarks: write && !home && !shard ? [...passingMarks, repeatsPath] : passingMarks,
  };
}

/** The files of these folders that are not `taken`, each with its place in the mirror of `root`. */
export async function listCopies(
  folders: readonly string[],
  taken: ReadonlySet<string>,
  root: string,
  output: string,
): Promise<Copy[]> {
  const ignore = [...WORK_FILES, ...STALE_FILES];
  const found = folders.map(async (cwd) =>
    (await glob('**', { cwd, dot: true, ignore })).sort().map((name) => resolve(cwd, name)),
  );
  return [...new Set((await Promise.all(found)).flat())]
    .filter((path) => !taken.has(path))
    .map((from) => ({ from, to: join(output, relative(root, from)) }));
}

/** One that an earlier run made is left alone. */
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

function refuseSharedOutput(jobs: readonly Job[]): void {
  const sources = new Map<string, string>();
  for (const { input, output } of jobs) {
    const other = output && sources.get(output);
    if (other) throw new UserError(`${other} and ${input.path} would both give ${output}.`);
    if (output) sources.set(output, input.path);
  }
}

async function isFolderName(output?: string): Promise<boolean> {
  if (isStandardOutput(output)) return false;
  return /[\\/]$/.test(output) || ((await statOf(output))?.isDirectory() ?? false);
}

/** A folder that is new, empty or an earlier run's. The marks' folder comes first, for other jobs to see. */
async function claimOutput(inputs: readonly Input[], output?: string): Promise<void> {
  if (isStandardOutput(output)) {
    const what = inputs.length > 1 ? 'There are several inputs' : `${inputs[0].path} is a folder`;
    throw new UserError(`${what}. Give -o FOLDER, --write or --diff.`);
  }
  // Spark names a folder of shards as their files are named.
  const isAlike = inputs.some(
    (input) => isFolder(input) && extname(input.path) === extname(output),
  );
  if ((isTable(output) || isPacked(output)) && !isAlike && !(await isFolderName(output)))
    throw new UserError(`The output is a folder. To name it ${output}, end that with a slash.`);
  const outer = inputs.find((input) => isFolder(input) && contains(input.path, output));
  if (outer)
    throw new UserError(
      `${output} is in ${outer.path}. Name a folder outside it, or give --write.`,
    );
  const names = await readdir(output).catch((): string[] => []);
  if (names.length > 0 && !names.includes(DONE_ENDING))
    throw new UserError(`${output} already exists. Name a new or empty folder.`);
  await mkdir(join(output, DONE_ENDING), { recursive: true }).catch(
    failAs(`Cannot write ${output}`),
  );
}

function commonFolder(inputs: readonly Input[]): string {
  const folders = inputs.map((input) => resolve(input.path, isFolder(input) ? '.' : '..'));
  let [root] = folders;
  while (!folders.every((folder) => contains(root, folder))) {
    if (root === dirname(root)) throw new UserError('The inputs must be on one drive.');
    root = dirname(root);
  }
  return root;
}

function contains(folder: string, path: string): boolean {
  const name = relative(folder, path);
  return isInside(name.split(sep)[0]) && !isAbsolute(name);
}

function markIn(folder: string, name: string): string {
  return join(folder, DONE_ENDING, sha256(name).slice(0, 32));
}

function markInPlace({ path, folder }: Input): string {
  return folder ? markIn(folder, nameWithin(folder, path)) : path + DONE_ENDING;
}

/** `a.warc.gz` gives `a.warc.jsonl.gz`. */
function asJsonLines(name: string): string {
  const packed = packingOf(name) ? extname(name) : '';
  return `${name.slice(0, name.length - packed.length)}.jsonl${packed}`;
}
