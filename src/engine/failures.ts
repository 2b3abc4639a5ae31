import { UserError } from '../userError';
import type { Failure } from './protocol';

/** An error loses its class between processes, so it travels as plain data. */
export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return { message: error.message };
  if (error instanceof Error) return { message: error.message, stack: error.stack };
  return { message: String(error), stack: '' };
}

export function fromFailure({ message, stack }: Failure): Error {
  return stack === undefined
    ? new UserError(message)
    : Object.assign(new Error(message), { stack });
}
