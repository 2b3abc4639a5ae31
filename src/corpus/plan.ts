import { dirname, extname, join, resolve } from 'node:path';
import { sha256 } from '../base/digest';
import { UserError } from '../base/errors';
import {
  contains,
  foldersAbove,
  isStandardOutput,
  isWebAddress,
  nameWithin,
  realPathOf,
  STANDARD_INPUT,
  statOf,
} from '../base/files';
import { compressionOf } from '../base/compression';
import { fileNameOfAddress } from '../formats/documents/web';
import { renamer } from '../formats/folder/folder';
import { type Share, splitIntoFiles, splitIntoShards, takeShare } from '../formats/folder/shards';
import { refuseLoggedTables } from '../formats/folder/tableFormats';
import { type Input, isArchive, isConverted, isDataset, isFolder } from '../formats/format';
import { resolveInput } from '../formats/input';
import { isSame } from '../formats/output';
import type { ProseFormat } from '../text/span';
import { type Copy, listCopies } from './copies';
import { DONE_ENDING } from './doneMark';
import { isFolderName, requireFolderName, claimOutput } from './outputFolder';
import { checkPaths } from './paths';
import { LOG_ENDING } from './removals/history';

/** The files in which Hugging Face records a dataset's row counts. */
const CARDS = ['README.md', 'dataset_infos.json'];

/** Where the user wants the cleaned copies. With neither `output` nor `write`, on standard output. */
export interface Destination {
  output?: string;
  write?: boolean;
  to?: ProseFormat;
  log?: string;
}

export interface FileJob extends Destination {
  input: Input;
  /** The path of its `DoneMark`. */
  mark?: string;
}

export interface Plan {
  /** The inputs' paths as they were given. */
  named: string[];
  jobs: FileJob[];
  /** There is only one job, so its failure ends the run. */
  isSingle: boolean;
  copies: Copy[];
  /** Dataset cards whose row counts need editing, because rows may be dropped. */
  cards: FileJob[];
  /** The inputs' common folder. The folder of logs has the same structure. */
  root?: string;
  /** Done marks to delete once every job has finished. */
  temporaryMarks: string[];
  /** Where the scores of repeated sentences are saved, for resumed runs and other shards. */
  repeatsPath?: string;
}

interface Planning extends Destination {
  shard?: Share;
  /** Nothing is written. */
  diff?: boolean;
  dropAbove?: number;
  /** The path of the HTML report, checked like any other output. */
  report?: string;
  /** Files that the run reads, which no output may replace. */
  settingsFiles?: readonly string[];
  onNotice?: (message: string) => void;
}

/** Decides which files are cleaned and where each goes, and refuses a run that would lose data. */
export async function planCleaning(inputs: readonly Input[], asked: Planning): Promise<Plan> {
  const { output, write, log, shard, diff, onNotice } = asked;
  const split = (await Promise.all(inputs.map((input) => splitIntoShards(input, onNotice)))).flat();
  const converted = log === undefined ? undefined : split.find(isConverted);
  if (converted) {
    const remedy = isFolder(converted) ? ' To leave its pages out, give --input-format.' : '';
    throw new UserError(
      `${converted.path}: --log cannot undo a conversion from HTML, PDF or WARC, which keeps its source anyway.${remedy}`,
    );
  }
  if (inputs.some(({ frontMatter }) => frontMatter) && !split.some(isConverted))
    throw new UserError('--front-matter is for web pages and PDF files, and no input is one.');
  if (write)
    await refuseLoggedTables(inputs.filter(({ format }) => format.holds === 'table').map(pathOf));
  const [first] = split;
  const isOne = split.length === 1 && inputs[0].path === first.path && !shard;
  return isOne && !(isFolder(first) ? diff : await isFolderName(output))
    ? planOne(first, asked)
    : planMirror(inputs, await splitIntoFiles(split), asked);
}

async function planOne(input: Input, asked: Planning): Promise<Plan> {
  const { output, write, to, log, report, settingsFiles = [] } = asked;
  // Whether an output may replace its own input is checked later, by `resolveOutput`.
  const inPlace =
    write ?? (output !== undefined && isSame(await statOf(input.path), await statOf(output)));
  const isMirrored = isFolder(input) && !isStandardOutput(output);
  await checkPaths({
    reads: [input.path, ...(input.documents ?? []).map(pathOf), ...settingsFiles],
    writes: [inPlace ? undefined : output, report],
    logs: log === undefined ? [] : [{ path: log, input, inPlace }],
    mirror: isMirrored ? { folders: [input.path], output } : undefined,
  });
  const jobs = [{ input, output, write, to, log }];
  return { named: [input.path], jobs, isSingle: true, copies: [], cards: [], temporaryMarks: [] };
}

/** Plans a run over several files. The output folder has the same structure as the inputs. */
async function planMirror(
  inputs: readonly Input[],
  found: Input[],
  asked: Planning,
): Promise<Plan> {
  const { output, write, to, log, shard, diff, report } = asked;
  if (!diff && inputs.some(({ path }) => path === STANDARD_INPUT))
    throw new UserError('Standard input (-) has no name to be written under. Clean it alone.');
  const isMirrored = !diff && !write;
  if (isMirrored) await requireFolderName(inputs, output);
  if (log !== undefined && (await statOf(log))?.isFile())
    throw new UserError(`Each file has its own log, so --log needs a folder, which ${log} is not.`);

  const files = await withoutDuplicates(found, write);
  const root = commonFolder(inputs);
  const nameOfPage = renamer(root, to);
  const converts = files.some(isConverted);
  const jobOf = (input: Input): FileJob => {
    const isFetched = isWebAddress(input.path);
    const name = isFetched ? fileNameOfAddress(input.path) : nameWithin(root, input.path);
    const job = {
      input,
      write,
      to: isConverted(input) || !converts ? to : undefined,
      log: log && join(log, name + LOG_ENDING),
    };
    if (diff) return job;
    if (write) return { ...job, mark: isDataset(input) ? markInPlace(input) : undefined };
    const { format } = input;
    const renamed = format.isConverted && (isArchive(format) ? asJsonLines : nameOfPage)(name);
    const mark = isFetched ? undefined : markIn(output!, name);
    return { ...job, output: join(output!, renamed || name), mark };
  };
  const all = files.map(jobOf);
  const folders = inputs.filter(isFolder).map(pathOf);
  const drops = asked.dropAbove !== undefined && !diff;
  const cards = (drops ? await findCards(files) : []).map((card) => ({
    ...jobOf(card),
    to: undefined,
  }));
  const taken = new Set([...all, ...cards].map(({ input }) => resolve(input.path)));
  const copies = isMirrored
    ? await listCopies(folders, (path) => taken.has(path), root, output!)
    : [];

  const written = [...all, ...cards]
    .flatMap((job) => job.output ?? [])
    .concat(copies.map(({ to }) => to));
  const logged = [...all, ...cards].filter((job) => job.log !== undefined);
  const mayBeDone = (job: FileJob): boolean =>
    Boolean(write && (job.mark ?? cards.some((card) => card === job)));
  await checkPaths({
    reads: [
      ...folders,
      ...files.map(pathOf),
      ...cards.map(({ input }) => input.path),
      ...(asked.settingsFiles ?? []),
    ],
    writes: [...written, report],
    logs: logged
      .filter((job) => !mayBeDone(job))
      .map(({ log, input }) => ({ path: log!, input, inPlace: Boolean(write) })),
    laterLogs: logged.filter(mayBeDone).map((job) => job.log!),
    mirror: isMirrored ? { folders, output: output! } : undefined,
  });
  if (isMirrored)
    await claimOutput(
      output!,
      [...written, ...logged.map((job) => job.log), report],
      asked.onNotice,
    );

  const jobs = takeShare(all, shard);
  const home = write ? files[0].folder : output;
  const repeatsPath = home
    ? join(home, DONE_ENDING, 'repeats')
    : `${files[0].path}.repeats${DONE_ENDING}`;
  const temporaryMarks = jobs.flatMap(({ input, mark }) => (write && !input.folder && mark) || []);
  return {
    named: inputs.map(pathOf),
    jobs,
    isSingle: false,
    root,
    repeatsPath: diff ? undefined : repeatsPath,
    copies: takeShare(copies, shard),
    cards: write ? cards : takeShare(cards, shard),
    temporaryMarks: write && !home && !shard ? [...temporaryMarks, repeatsPath] : temporaryMarks,
  };
}

function pathOf({ path }: Input): string {
  return path;
}

/** When cleaning in place, links to one file count as one. For a copy, each link gets its own. */
async function withoutDuplicates(files: readonly Input[], inPlace?: boolean): Promise<Input[]> {
  const unique = new Map<string, Input>();
  for (const file of files) {
    const key = inPlace ? await realPathOf(file.path) : resolve(file.path);
    if (!unique.has(key)) unique.set(key, file);
  }
  return [...unique.values()];
}

/** Finds dataset cards beside or above the shards, within the folders that the user named. */
async function findCards(files: readonly Input[]): Promise<Input[]> {
  const places = files
    .filter(isDataset)
    .flatMap(({ path, folder }) =>
      foldersAbove(path).filter((above) => folder !== undefined && contains(folder, above)),
    );
  const cards: Input[] = [];
  for (const path of [...new Set(places)].flatMap((place) =>
    CARDS.map((name) => join(place, name)),
  ))
    if (await statOf(path)) cards.push(await resolveInput(path, { inputFormat: 'text' }));
  return cards;
}

function commonFolder(inputs: readonly Input[]): string {
  const folders = inputs
    .filter(({ path }) => !isWebAddress(path))
    .map((input) => resolve(input.path, isFolder(input) ? '.' : '..'));
  let root = folders.at(0) ?? resolve();
  while (!folders.every((folder) => contains(root, folder))) {
    if (root === dirname(root)) throw new UserError('The inputs must be on one drive.');
    root = dirname(root);
  }
  return root;
}

function markIn(folder: string, name: string): string {
  return join(folder, DONE_ENDING, sha256(name).slice(0, 32));
}

function markInPlace({ path, folder }: Input): string {
  return folder ? markIn(folder, nameWithin(folder, path)) : path + DONE_ENDING;
}

/** `a.warc.gz` gives `a.warc.jsonl.gz`. */
function asJsonLines(name: string): string {
  const packed = compressionOf(name) ? extname(name) : '';
  return `${name.slice(0, name.length - packed.length)}.jsonl${packed}`;
}
