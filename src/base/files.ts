import { type BigIntStats, fstatSync } from 'node:fs';
import { access, constants, mkdir, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import stubborn from 'stubborn-fs';
import { UserError } from './errors';

export const STANDARD_INPUT = '-';
const ANY_WRITE_BIT = 0o222;
const RENAME_TIMEOUT_MILLISECONDS = 5000;

/** Describes a failed file operation, as in "Cannot read a.txt: permission denied." */
export function fileError(attempt: string, error: unknown): UserError {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new UserError(`${attempt}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
}

/** A `catch` handler that rethrows as a `fileError`. A `UserError` passes through unchanged. */
export function failAs(attempt: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof UserError ? error : fileError(attempt, error);
  };
}

/** How a path is named in a message. */
export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'Standard input' : path;
}

export function isWebAddress(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

export function isStandardOutput(target?: string): target is undefined | '-' | '/dev/stdout' {
  return target === undefined || target === '-' || target === '/dev/stdout';
}

/** Returns undefined if the path does not exist or cannot be reached. */
export function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

/** Returns undefined where `fstat` fails, as it does for some consoles and pipes on Windows. */
export function statOfDescriptor(descriptor: number): BigIntStats | undefined {
  try {
    return fstatSync(descriptor, { bigint: true });
  } catch {
    return undefined;
  }
}

export async function makeFolderFor(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch(failAs(`Cannot write ${file}`));
}

/**
 * Retries for a few seconds, as Windows refuses while a virus scanner or an indexer has the file
 * open.
 */
export function rename(from: string, to: string): Promise<void> {
  return stubborn.retry.rename({ timeout: RENAME_TIMEOUT_MILLISECONDS })(from, to);
}

/**
 * Throws unless the file can be written. Unlike the system, it refuses a read-only file even for
 * root.
 */
export async function requireWritable(path: string): Promise<void> {
  await access(path, constants.W_OK);
  if (((await stat(path)).mode & ANY_WRITE_BIT) === 0) throw new Error('it is read-only');
}

/** Unlike `realpath`, it also follows the links to a path that is not there yet. */
export async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    if (dirname(path) === path) return resolve(path);
    const folder = await followLinks(dirname(path));
    const link = await readlink(path).catch(() => undefined);
    return link ? followLinks(resolve(folder, link)) : join(folder, basename(path));
  }
}

/**
 * Resolves links so that paths can be compared. Never throws: a bad path is reported when it is
 * used.
 */
export function realPathOf(path: string): Promise<string> {
  return followLinks(path).catch(() => resolve(path));
}

/** Compares the paths as text, without following links. A folder contains itself. */
export function contains(folder: string, path: string): boolean {
  const name = relative(folder, path);
  return name.split(sep)[0] !== '..' && !isAbsolute(name);
}

/** The path relative to `folder`, with forward slashes on every system. */
export function nameWithin(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** Whether a relative name has no `..` step, which could lead out of its folder. */
export function isInside(name: string): boolean {
  return !name.split(/[\\/]/).includes('..');
}

/** Lists the folders that contain `path`, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(resolve(path));
  return folder === resolve(path) ? [] : [folder, ...foldersAbove(folder)];
}
