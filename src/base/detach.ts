/** Copies a string. V8 keeps a slice as a view, which holds all of its parent in memory. */
export function detach(slice: string): string {
  return ` ${slice}`.slice(1);
}
