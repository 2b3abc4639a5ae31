import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { contains, failAs, makeFolderFor, realPathOf, rename, statOf } from '../../base/files';
import { partialPath } from '../../base/partialPaths';
import type { Observer } from '../../base/progress';
import { clean } from '../../corpus/clean';
import { checkPaths } from '../../corpus/paths';
import { planCleaning } from '../../corpus/plan';
import { askedOf } from '../../engine/asked';
import { isFolder } from '../../formats/format';
import { deciderFor } from '../decider';
import type { ReviewedDataset } from './reviewedDataset';

export interface CopySummary {
  rows: number;
  /** The rows that lost some text, emptied ones included. */
  cleaned: number;
  emptied: number;
  skipped: number;
  /** The documents that were copied as they are, since no body would be left. */
  spared: string[];
  /** The error of each shard that was not written. */
  failures: string[];
}

/** Writes what `winnow clean` would at the slider's threshold, without scanning again. */
export async function writeCleanedCopy(
  dataset: ReviewedDataset,
  output: string,
  observer: Observer,
): Promise<CopySummary> {
  const { input, files, cache } = dataset.scan;
  if (!cache.isComplete) throw new UserError('A copy can be written once the scan is complete.');
  const [source, target] = [await realPathOf(input.path), await realPathOf(output)];
  if (isFolder(input) && (contains(source, target) || contains(target, source)))
    throw new UserError(`${output} overlaps ${input.path}. Name a folder outside it.`);
  await makeFolderFor(output);
  const { documents } = files[0];
  if (!documents || files.length > 1 || !(await statOf(output))?.isDirectory())
    return write(dataset, output, observer);

  // `clean` writes documents only into a new folder, so use a temporary one and move them.
  const staged = partialPath(target);
  try {
    const summary = await write(dataset, staged.path, observer);
    await moveFiles(
      staged.path,
      output,
      documents.map(({ path }) => path),
    );
    return summary;
  } finally {
    await staged.remove();
  }
}

async function write(
  dataset: ReviewedDataset,
  output: string,
  { signal, onProgress }: Observer,
): Promise<CopySummary> {
  const { settings, input, cache } = dataset.scan;
  const shown = { ...settings, rulesFor: (file?: string) => dataset.rulesFor(file) };
  const cachedRows = cache.readAll();
  const failures: string[] = [];
  let recalled = 0;
  const plan = await planCleaning([input], { output, settingsFiles: settings.review.logPaths });
  const { tally, spared } = await clean(plan, {
    ...askedOf(settings),
    engine: settings.engine,
    deciderFor: (part) => Promise.resolve(deciderFor(shown, part)),
    async recall({ text }) {
      // The cache also holds the rows that have no text.
      let cached = (await cachedRows.next()).value;
      while (cached?.text === '' && text !== '') cached = (await cachedRows.next()).value;
      recalled = cached?.row ?? recalled;
      if (cached?.text === text) return { analysis: cached.analysis };
      throw new UserError(
        `${input.path} has changed since it was scanned, so nothing more was written.`,
      );
    },
    onRow() {
      signal?.throwIfAborted();
      onProgress?.(recalled / cache.rows);
    },
    onError: ({ message }) => failures.push(message),
  });
  const emptied = tally.of('emptied');
  const [rows, skipped] = [tally.total, tally.total - tally.judged];
  return { rows, cleaned: tally.of('cleaned') + emptied, emptied, skipped, spared, failures };
}

/** Moves the files that were written to `staged` into `output`. It replaces files, and deletes none. */
async function moveFiles(staged: string, output: string, reads: string[]): Promise<void> {
  const names = await glob('**', { cwd: staged, dot: true });
  await checkPaths({ reads, writes: names.map((name) => join(output, name)) });
  for (const name of names) {
    const target = join(output, name);
    await makeFolderFor(target);
    await rename(join(staged, name), target).catch(failAs(`Cannot write ${target}`));
  }
}
