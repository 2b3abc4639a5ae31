import assert from 'node:assert/strict';
import { adjust } from '../../src/scoring/context/adjustments';
import { splitSentences } from '../../src/text/sentences';

describe('a notice of several sentences', () => {
  const NOTICE = 'We store small files on your device to count visits. Accept them all.';
  function flagged(raws, kind = 'boilerplate') {
    const ratings = raws.map((raw) => ({ raw, kind }));
    adjust(splitSentences(NOTICE, 'text'), ratings);
    return ratings.map(({ raw }) => raw > 0.85);
  }

  it('goes whole', () => assert.deepEqual(flagged([2, 0]), [true, true]));
  it('stays whole if only a few of its words look like noise', () =>
    assert.deepEqual(flagged([-1, 9]), [false, false]));
  it('is not one if plain content or another kind of noise is in it', () => {
    assert.deepEqual(flagged([-4, 9]), [false, true]);
    assert.deepEqual(flagged([-1, 9], 'code'), [false, true]);
  });
});
