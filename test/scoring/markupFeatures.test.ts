import fc from 'fast-check';
import assert from 'node:assert/strict';
import type { Counted } from '../../src/scoring/context/features/counted';
import { MARKUP_NAMES, writeMarkup } from '../../src/scoring/context/features/markup';
import { countWords } from '../../src/scoring/context/features/words';

/** The features of a sentence in an element with these classes, beside one in a plain element. */
function featuresOf(names: string) {
  const body = { tag: 'body', names: '', depth: 0, isLink: false, isHidden: false };
  const sentences = [names, ''].map((names) => {
    const element = { ...body, tag: 'div', names, parent: body, depth: 1 };
    const place = { element, linkShare: 0, hidden: false };
    return { place, counts: countWords('A word'), proseWeight: 0.5 } as Counted;
  });
  const table = new Float32Array(2 * MARKUP_NAMES.length);
  writeMarkup(sentences, table, 0, MARKUP_NAMES.length);
  return table;
}

describe('the markup features', () => {
  it('split class names at signs and capitals', () => {
    assert.deepEqual(featuresOf('siteNav share-bar_2 x'), featuresOf('site nav share bar'));
    assert.notDeepEqual(featuresOf('siteNav'), featuresOf('sitenav'));
  });

  it('read the same words whether or not the names are all ASCII', () => {
    const names = fc.string({ unit: fc.constantFrom(...'abzABZ 1-_@[`{') });
    const property = fc.property(names, (ascii) =>
      assert.deepEqual(featuresOf(ascii), featuresOf(`${ascii} →`)),
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
