import { mkdir, readdir } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { UserError } from '../base/errors';
import { failAs, isStandardOutput, nameWithin, statOf } from '../base/files';
import { isCompressed } from '../base/compression';
import { count, nameSome } from '../base/wording';
import { type Input, isFolder } from '../formats/format';
import { isTable } from '../formats/registry';
import { listAll } from './copies';
import { DONE_ENDING } from './doneMark';

export async function isFolderName(output?: string): Promise<boolean> {
  if (isStandardOutput(output)) return false;
  return /[\\/]$/.test(output) || ((await statOf(output))?.isDirectory() ?? false);
}

export async function requireFolderName(inputs: readonly Input[], output?: string): Promise<void> {
  if (isStandardOutput(output)) {
    const what = inputs.length > 1 ? 'There are several inputs' : `${inputs[0].path} is a folder`;
    throw new UserError(`${what}. Give -o FOLDER, --write or --diff.`);
  }
  // Spark gives a folder of shards a file extension, as in `data.parquet/`, so the output may have
  // the input's.
  const isAlike = inputs.some(
    (input) => isFolder(input) && extname(input.path) === extname(output),
  );
  if ((isTable(output) || isCompressed(output)) && !isAlike && !(await isFolderName(output)))
    throw new UserError(`The output is a folder. To name it ${output}, end that with a slash.`);
}

/**
 * Requires a folder that is new, empty or from an earlier run. The marks' folder is created first,
 * so that parallel jobs recognise the output as Winnow's.
 */
export async function claimOutput(
  output: string,
  written: readonly (string | undefined)[],
  onNotice?: (message: string) => void,
): Promise<void> {
  const names = await readdir(output).catch((): string[] => []);
  if (names.length > 0 && !names.includes(DONE_ENDING))
    throw new UserError(`${output} already exists. Name a new or empty folder.`);
  await mkdir(join(output, DONE_ENDING), { recursive: true }).catch(
    failAs(`Cannot write ${output}`),
  );
  // Unexpected files are reported, not removed: their source may have been deleted to save space.
  const planned = new Set(written.flatMap((path) => (path === undefined ? [] : resolve(path))));
  const stale = (await listAll([output])).filter((path) => !planned.has(path));
  if (stale.length === 0) return;
  const listed = nameSome(stale.map((path) => nameWithin(output, path)));
  onNotice?.(
    `${output} also holds ${count(stale.length, 'file')} that these inputs do not give: ${listed}. Delete the copy of a shard that was renamed, or its rows are there twice.`,
  );
}
