import { getSystemErrorMap } from 'node:util';
import { UserError } from './errors';

/** Puts a failed file operation in words, as in "Cannot read a.txt: permission denied." */
export function fileError(attempt: string, error: unknown): UserError {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new UserError(`${attempt}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
}
