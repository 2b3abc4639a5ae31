/** In a dotted path, it stands for every item of a list and every value of an object. */
export const WILDCARD = '*';

/** Whether a row can have more than one text, so that a report must say which it means. */
export function areSeveral(fields: readonly string[]): boolean {
  return fields.length > 1 || fields[0].split('.').includes(WILDCARD);
}
