import { LRUCache } from 'lru-cache';

export interface SentenceCache {
  get(key: string): Float32Array | undefined;
  set(key: string, value: Float32Array): void;
}

/** A reading takes about 4 KB, so this holds the sentences of several books. */
const MAX_BYTES = 192_000_000;
const ENTRY_OVERHEAD_BYTES = 300;

export function createSentenceCache(maxBytes = MAX_BYTES): SentenceCache {
  const cache = new LRUCache<string, Float32Array>({
    maxSize: maxBytes,
    sizeCalculation: (value, key) => value.byteLength + 2 * key.length + ENTRY_OVERHEAD_BYTES,
  });
  return {
    get: (key) => cache.get(key),
    set(key, value) {
      // A substring or a subarray would keep all of its parent alive, uncounted.
      const isView = value.byteLength < value.buffer.byteLength;
      cache.set(structuredClone(key), isView ? value.slice() : value);
    },
  };
}
