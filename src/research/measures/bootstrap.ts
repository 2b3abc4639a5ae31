import { Random } from '../random';

const RESAMPLES = 2000;
const TAIL = 0.025;

interface Estimates<Name extends string> {
  figures: Record<Name, number>;
  intervals: Record<Name, [number, number]>;
}

/**
 * The figures of `items`, each with its 95% percentile interval. To compare conditions in pairs,
 * let an item hold one document's results under all of them.
 */
export function bootstrap<Item, Name extends string>(
  items: readonly Item[],
  measure: (sample: readonly Item[]) => Record<Name, number>,
  seed: string,
): Estimates<Name> {
  const random = new Random(`${seed} bootstrap`);
  const figures = measure(items);
  const resampled = Array.from({ length: RESAMPLES }, () =>
    measure(items.map(() => random.pick(items))),
  );
  const intervals = {} as Estimates<Name>['intervals'];
  for (const name of Object.keys(figures) as Name[]) {
    const values = Float64Array.from(resampled, (sample) => sample[name]).sort();
    const outside = Math.floor(TAIL * RESAMPLES);
    intervals[name] = [values[outside], values[RESAMPLES - 1 - outside]];
  }
  return { figures, intervals };
}
