import { capitalize } from 'es-toolkit';
import type { BigIntStats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { extname, sep } from 'node:path';
import { UserError } from '../base/errors';
import {
  failAs,
  isStandardOutput,
  isWebAddress,
  nameOf,
  realPathOf,
  STANDARD_INPUT,
  statOf,
  statOfDescriptor,
} from '../base/files';
import { compressionOf, refuseOtherCompression } from '../base/compression';
import type { ProseFormat } from '../text/span';
import { PDF } from './documents/pdf';
import {
  changedError,
  type Format,
  type Input,
  isArchive,
  isConverted,
  isDataset,
  isFolder,
  type Output,
} from './format';
import { formatOfFile, isOtherTable, isTable } from './registry';
import { isJson, JSONL } from './rows/jsonl';

/** Decides where the output goes, and refuses up front anything that would lose data. */
export async function resolveOutput(
  input: Input,
  /** With neither, it goes to standard output. `write` replaces the input. */
  { output, write, to }: { output?: string; write?: boolean; to?: ProseFormat },
): Promise<Output> {
  const { path, format } = input;
  const before =
    path === STANDARD_INPUT || isWebAddress(path)
      ? undefined
      : await stat(path, { bigint: true }).catch(failAs(`Cannot read ${path}`));
  const asked = write ? path : output;
  const target = isStandardOutput(asked) ? undefined : asked;
  const existing =
    target === undefined ? statOfDescriptor(1) : write ? before : await statOf(target);
  const inPlace = isSame(before, existing);

  if (!isConverted(input)) refuseConversion(input, to);
  else if (write || isSame(before ?? statOfDescriptor(0), existing)) {
    throw new UserError(
      `${nameOf(path)}: ${isArchive(format) ? 'an archive' : format === PDF ? 'a PDF' : 'HTML'} is converted, not edited, so ${write ? '--write' : 'the output'} cannot replace it. Give -o with another name.`,
    );
  }
  if (write && !inPlace) throw new UserError('--write needs a regular file. Give -o FILE instead.');
  if (inPlace && !write && (isDataset(input) || target === undefined)) {
    throw new UserError(`The output would overwrite ${path}. Give --write if you mean that.`);
  }
  if (isFolder(input) && !inPlace) await checkNewFolder(path, target, existing);
  if (isConverted(input) && target !== undefined && formatOfFile(target) === PDF)
    throw new UserError(`The output is text, so it cannot be named ${target}.`);
  if (format.isBinary && target === undefined && process.stdout.isTTY) {
    throw new UserError(`${capitalize(format.name)} is binary. Give -o FILE.`);
  }
  if (target !== undefined && !inPlace && !isFolder(input))
    refuseMisleadingName(target, ...(isArchive(format) ? [JSONL] : [format, formatOfFile(path)]));

  const isStored = target !== undefined && (!existing || existing.isFile() || isFolder(input));
  const real = isStored ? await realPathOf(target) : undefined;
  return {
    input,
    isRereadable: isFolder(input) || (before?.isFile() ?? false),
    inPlace,
    to,
    target,
    workBase: isFolder(input) && inPlace ? `${real}${sep}` : real,
    async checkUnchanged() {
      if (!inPlace || isFolder(input)) return;
      const now = await statOf(path);
      const isUntouched = now?.size === before!.size && now.mtimeNs === before!.mtimeNs;
      if (!isSame(before, now) || !isUntouched) throw changedError(path);
    },
  };
}

/** Refuses a file name whose extension does not match the output's format or compression. */
export function refuseMisleadingName(target: string, ...formats: Format[]): void {
  refuseOtherCompression(target);
  const inner = compressionOf(target) ? target.slice(0, -extname(target).length) : target;
  const named = formatOfFile(inner);
  const fits = (format: Format): boolean => format === named || (isJson(format) && isJson(named));
  if (formats.some(fits) || !(isTable(inner) || isOtherTable(inner))) return;
  // A document may be any text, CSV and JSON too.
  const isText = isTable(inner) && !named.isBinary && !named.isConverted;
  if (formats[0].holds === 'document' && isText) return;
  throw new UserError(`The output is ${formats[0].name}, so it cannot be named ${target}.`);
}

/**
 * Refuses `--to` for an input that is not converted, unless it names the format that the input
 * already has.
 */
function refuseConversion({ path, format, asked, fieldFormat }: Input, to?: ProseFormat): void {
  const { holds, name } = asked ?? format;
  if (to === undefined || to === (holds === 'table' ? fieldFormat : name)) return;
  const flag = holds === 'table' ? '--field-format' : '--input-format';
  throw new UserError(
    `${nameOf(path)}: --to converts only HTML. If it holds that, give ${flag} html.`,
  );
}

export async function checkNewFolder(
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

export function isSame(a?: BigIntStats, b?: BigIntStats): boolean {
  return a !== undefined && (a.isFile() || a.isDirectory()) && a.dev === b?.dev && a.ino === b.ino;
}
