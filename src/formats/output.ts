import { type BigIntStats, fstatSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { UserError } from '../base/errors';
import { failAs, followLinks, isStandardOutput, STANDARD_INPUT, statOf } from '../base/files';
import type { ReadOptions } from './format';
import { tableFormatOf } from './registry';

export interface DestinationOptions extends ReadOptions {
  /** Standard output when absent. */
  output?: string;
  /** Replace the input. */
  write?: boolean;
}

export interface Destination {
  input: string;
  isFolder: boolean;
  /** False for a pipe. */
  isRereadable: boolean;
  inPlace: boolean;
  /** Absent for standard output. */
  target?: string;
  /** What the names of a run's own files start with. Absent for a pipe or a device. */
  workBase?: string;
  /** Throws if the file that is to be replaced has changed since. */
  checkUnchanged(): Promise<void>;
}

/** Settles where a changed copy of `input` goes, and refuses what would lose data, before any work. */
export async function planDestination(
  input: string,
  options: DestinationOptions,
): Promise<Destination> {
  const before = input === STANDARD_INPUT ? undefined : await statOfInput(input);
  const isFolder = before?.isDirectory() ?? false;
  const format = isFolder ? undefined : tableFormatOf(input, options.inputFormat);
  const asked = options.write ? input : options.output;
  const target = isStandardOutput(asked) ? undefined : asked;
  const existing = target === undefined ? fstatSync(1, { bigint: true }) : await statOf(target);
  const inPlace = isSame(before, existing);

  if (options.write && !inPlace)
    throw new UserError('--write needs a regular file. Give -o FILE instead.');
  if (inPlace && !options.write && (isFolder || format || target === undefined)) {
    throw new UserError(`The output would overwrite ${input}. Give --write if you mean that.`);
  }
  if (isFolder && !inPlace) await checkNewFolder(input, target, existing);
  if (format === 'parquet' && target === undefined && process.stdout.isTTY) {
    throw new UserError('Parquet is binary. Give -o FILE.');
  }
  const named = target !== undefined && !inPlace && tableFormatOf(target);
  if (format && named && named !== format && named !== tableFormatOf(input)) {
    throw new UserError(
      `The output is ${format}, as the input is, so it cannot be named ${target}.`,
    );
  }

  const isStored = target !== undefined && (!existing || existing.isFile() || isFolder);
  const real = isStored ? await followLinks(target).catch(() => target) : undefined;
  return {
    input,
    isFolder,
    isRereadable: isFolder || (before?.isFile() ?? false),
    inPlace,
    target,
    workBase: isFolder && inPlace ? `${real}${sep}` : real,
    async checkUnchanged() {
      if (!inPlace || isFolder) return;
      const now = await statOf(input);
      if (isSame(before, now) && now!.size === before!.size && now!.mtimeNs === before!.mtimeNs)
        return;
      throw changedError(input);
    },
  };
}

export function changedError(path: string): UserError {
  return new UserError(`${path} changed while it was being scanned, so nothing was written.`);
}

/** For a file that is written beside a command's main output, or in place of it. */
export async function refuseToOverwrite(
  path: string,
  others: (string | undefined)[],
): Promise<void> {
  const real = (name: string): Promise<string> => followLinks(name).catch(() => name);
  for (const other of others) {
    if (isStandardOutput(other)) continue;
    if (
      (await real(path)) === (await real(other)) ||
      isSame(await statOf(path), await statOf(other))
    ) {
      throw new UserError(`Writing ${path} would overwrite ${other}. Give another name.`);
    }
  }
}

async function checkNewFolder(
  input: string,
  target?: string,
  existing?: BigIntStats,
): Promise<void> {
  if (target === undefined) throw new UserError(`${input} is a folder. Give -o FOLDER or --write.`);
  if (!existing) return;
  const names = await readdir(target).catch(() => undefined);
  if (names?.length !== 0)
    throw new UserError(`${target} already exists. Name a new or empty folder.`);
}

function statOfInput(path: string): Promise<BigIntStats> {
  return stat(path, { bigint: true }).catch(failAs(`Cannot read ${path}`));
}

function isSame(a?: BigIntStats, b?: BigIntStats): boolean {
  return a !== undefined && (a.isFile() || a.isDirectory()) && a.dev === b?.dev && a.ino === b.ino;
}
