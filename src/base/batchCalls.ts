type Many<Item, Result> = (items: Item[], signal?: AbortSignal) => Promise<Result[]>;

/**
 * Merges the calls made in one turn of the event loop into one call of `run`, which returns a
 * result for each item. Calls with different signals are not merged, so that each can be cancelled.
 */
export function batchCalls<Item, Result>(
  run: Many<Item, Result>,
): (items: readonly Item[], signal?: AbortSignal) => Promise<Result[]> {
  const open = new Map<AbortSignal | undefined, { items: Item[]; results: Promise<Result[]> }>();
  return async (items, signal) => {
    if (items.length === 0) return [];
    let batch = open.get(signal);
    if (!batch) {
      const all: Item[] = [];
      const results = new Promise((resolve) => setImmediate(resolve)).then(() => {
        open.delete(signal);
        return run(all, signal);
      });
      open.set(signal, (batch = { items: all, results }));
    }
    const first = batch.items.length;
    for (const item of items) batch.items.push(item);
    return (await batch.results).slice(first, first + items.length);
  };
}
