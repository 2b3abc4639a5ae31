/** In a dotted path, it stands for every item of a list and every value of an object. */
export const WILDCARD = '*';

/** Whether two paths can name the same text. */
export function mayCoincide(a: string, b: string): boolean {
  const [steps, others] = [a, b].map((path) => path.toLowerCase().split('.'));
  const fits = (step: string, i: number): boolean =>
    step === others[i] || [step, others[i]].includes(WILDCARD);
  return steps.length === others.length && steps.every(fits);
}

/** Whether a row can have more than one text, so that a report must say which it means. */
export function areSeveral(fields: readonly string[]): boolean {
  return fields.length > 1 || fields[0].split('.').includes(WILDCARD);
}
