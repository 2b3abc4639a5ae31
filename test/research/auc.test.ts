import fc from 'fast-check';
import assert from 'node:assert/strict';
import { scoreTokens } from '../../src/research/injection/tokens';
import { rocAuc, rocCurve } from '../../src/research/measures/auc';

describe('ROC AUC', () => {
  it('is the share of pairs in which the positive wins, a tie counting half', () => {
    const items = fc.array(fc.tuple(fc.constantFrom(-Infinity, -1, 0, 0.5, 2), fc.boolean()));
    const property = fc.property(items, (rows) => {
      const outcomes = rows.flatMap(([a, isPositive]) =>
        rows
          .filter(([, other]) => isPositive && !other)
          .map(([b]) => (a === b ? 0.5 : Number(a > b))),
      );
      const auc = rocAuc(
        rows.map(([score]) => score),
        rows.map(([, label]) => label),
      );
      if (outcomes.length === 0) return assert.equal(auc, undefined);
      assert.ok(Math.abs(auc! - outcomes.reduce((a, b) => a + b) / outcomes.length) < 1e-12);
    });
    fc.assert(property, { seed: 1 });
  });

  it('has one point of the curve for each distinct score', () => {
    const points = rocCurve([3, 2, 2, 1], [1, 1, 0, 0]).map(Object.values);
    assert.deepEqual(points, [
      [0, 0],
      [0, 0.5],
      [0.5, 1],
      [1, 1],
    ]);
  });

  it("gives a token its sentence's score, or the mean of its pieces'", () => {
    const units = [
      { start: 0, end: 6, raw: 1 },
      { start: 7, end: 9, raw: 2 },
      { start: 9, end: 11, raw: 5 },
    ];
    assert.deepEqual(scoreTokens('ab cd. efgh ij', units, [{ start: 7, end: 11 }]), {
      scores: [1, 1, 1, 3.5, -Infinity],
      isNoise: [false, false, false, true, false],
    });
  });
});
