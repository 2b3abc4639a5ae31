import { UserError } from './errors';

/** Refuses a file whose first line, `header`, shows that a later version wrote it. */
export function refuseNewer(path: string, header: unknown, format: string, known: number): void {
  const { format: found, version } = (header ?? {}) as { format?: unknown; version?: unknown };
  if (found !== format || typeof version !== 'number' || version <= known) return;
  throw new UserError(
    `${path} was written by a newer Winnow (format ${version}; this one reads ${known}). Update Winnow to use it.`,
  );
}
