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

describe('short lines between paragraphs', () => {
  const TEXT = 'I will write on Monday.\n\nTo do\nCall Sam\nBuy stamps\n\nAsk about the photos.';
  function flagged(raws) {
    const ratings = raws.map((raw) => ({ raw, kind: 'boilerplate' }));
    adjust(splitSentences(TEXT, 'text'), ratings);
    return ratings.map(({ raw }) => raw > 1.1);
  }

  it('stay if none is surely noise', () =>
    assert.deepEqual(flagged([-4, 1.3, 1.8, 1.5, -4]), [false, false, false, false, false]));
  it('go if one is', () =>
    assert.deepEqual(flagged([-4, 1.3, 4, 1.5, -4]), [false, true, true, true, false]));
});
