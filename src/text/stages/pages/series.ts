import { collapseWhitespace } from '../../span';

/**
 * The largest gap, in pages, within one series. Headers may alternate, and full-page figures have
 * none.
 */
const SERIES_REACH = 4;

/** Unlike es-toolkit's `groupBy`, this keeps the groups in order even when keys are numbers. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Groups items that share a key and are on nearby pages. `items` must be in page order. */
export function findSeries<T extends { page: number }>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
): T[][] {
  const series: T[][] = [];
  for (const group of groupBy(items, keyOf)) {
    group.forEach((item, i) => {
      if (i === 0 || item.page - group[i - 1].page > SERIES_REACH) series.push([]);
      series[series.length - 1].push(item);
    });
  }
  return series;
}

export function countPages(items: readonly { page: number }[]): number {
  return new Set(items.map(({ page }) => page)).size;
}

export function shareOf<T>(
  items: readonly T[],
  holds: (item: T, index: number) => boolean,
): number {
  return items.length === 0 ? 0 : items.filter(holds).length / items.length;
}

/** A line's text with every number replaced by 0, so that "Page 3" and "Page 4" have the same shape. */
export function shapeOf(text: string): string {
  return collapseWhitespace(text).replace(/\d+|\b[ivx]+\b/g, '0');
}
