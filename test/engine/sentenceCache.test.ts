import assert from 'node:assert/strict';
import { createSentenceCache } from '../../src/engine/process/models';
import { onlyRepeats } from '../../src/scoring/scorer';

describe('the sentence cache', () => {
  it('forgets the least recently used entry when its bytes run out', () => {
    const cache = createSentenceCache(10_000);
    cache.set('a', new Float32Array(1000));
    cache.set('b', new Float32Array(1000));
    cache.get('a');
    cache.set('c', new Float32Array(1000));
    assert.deepEqual(
      ['a', 'b', 'c'].filter((key) => cache.get(key)),
      ['a', 'c'],
    );
  });

  it('can be limited to the keys that come twice', () => {
    const cache = onlyRepeats(createSentenceCache());
    for (const key of ['a', 'b', 'a', 'c']) cache.set(key, Float32Array.of(1));
    assert.deepEqual(
      ['a', 'b', 'c'].filter((key) => cache.get(key)),
      ['a'],
    );
  });

  it('keeps a row without the matrix that it is a view of', () => {
    const cache = createSentenceCache();
    cache.set('a', Float32Array.of(1, 2, 3, 4).subarray(1, 3));
    assert.deepEqual(new Float32Array(cache.get('a')!.buffer), Float32Array.of(2, 3));
  });
});
