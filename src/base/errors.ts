/**
 * An error that the user can fix. Its message is one line that names the cause; no stack is shown.
 */
export class UserError extends Error {
  override readonly name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The first line of an error's message. A library's message may run to many. */
export function firstLine(error: unknown): string {
  return messageOf(error).trim().split('\n')[0];
}

/** A `catch` handler for a `UserError`. Any other error is a bug, so it is thrown again. */
export function onUserError<T>(handle: (error: UserError) => T): (error: unknown) => T {
  return (error) => {
    if (error instanceof UserError) return handle(error);
    throw error;
  };
}
