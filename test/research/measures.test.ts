import assert from 'node:assert/strict';
import { parseCase } from '../../src/research/evaluation/evaluateCases';
import { hardWrap } from '../../src/research/evaluation/layouts';
import { countRemoval } from '../../src/research/measures/removal';
import { averagePages, scorePage } from '../../src/research/measures/shingles';

describe('the page measure', () => {
  it('compares multisets of four-word runs, with case kept', () => {
    assert.deepEqual(scorePage('a b c d e, Menu', 'a b c d e f g'), {
      precision: 2 / 3,
      recall: 2 / 4,
    });
    assert.deepEqual(scorePage('a a a a a', 'a a a a'), { precision: 1 / 2, recall: 1 });
    assert.deepEqual(scorePage('A b', 'a b'), { precision: 0, recall: 0 });
    assert.deepEqual(scorePage('', 'a b'), { precision: undefined, recall: 0 });
  });

  it('averages precision and recall before taking F1', () => {
    const scores = [{ precision: 1, recall: 1 }, { precision: 0.5, recall: 0.5 }, { recall: 0 }];
    assert.deepEqual(averagePages(scores), {
      f1: 0.6,
      precision: 0.75,
      recall: 0.5,
      damaged: 2 / 3,
    });
  });
});

describe('marked cases', () => {
  it('count characters by position, without whitespace or unjudged text', () => {
    const { text, noise, unjudged } = parseCase('ab ⟦c d😀⟧ ⟪by⟫ ef', 'case');
    const counts = countRemoval(text, [{ start: 1, end: 4 }], noise, unjudged);
    assert.deepEqual(counts, { content: 4, contentKept: 3, noise: 3, noiseRemoved: 1 });
  });

  it('refuse an unclosed mark', () => {
    assert.throws(() => parseCase('a ⟦b', 'x.txt'), /x\.txt has a mark that is nested or unclosed/);
  });
});

describe('making test inputs', () => {
  it('wraps greedily, and leaves a long word whole', () => {
    assert.equal(hardWrap('aa bb cc dddddddd e\nf', 5), 'aa bb\ncc\ndddddddd\ne\nf');
  });
});
