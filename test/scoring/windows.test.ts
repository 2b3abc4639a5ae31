import assert from 'node:assert/strict';
import { planWindows } from '../../src/scoring/context/windows';
import { hashText } from '../../src/text/hash';

const sentences = (count: number, period = Infinity) =>
  Array.from({ length: count }, (_, i) => ({ hash: hashText(`sentence ${i % period}`) }));

describe('windows', () => {
  it('cover every sentence once and stay bounded, even when the text repeats', () => {
    for (const input of [
      sentences(0),
      sentences(1),
      sentences(513),
      sentences(1200),
      sentences(1201),
      sentences(20000),
      sentences(5000, 1),
      sentences(5000, 7),
    ]) {
      let covered = 0;
      for (const { from, coreFrom, coreTo, to } of planWindows(input)) {
        assert.equal(coreFrom, covered);
        assert.ok(from <= coreFrom && coreFrom < coreTo && coreTo <= to);
        assert.ok(to - from <= (input.length <= 1200 ? 1200 : 704));
        covered = coreTo;
      }
      assert.equal(covered, input.length);
    }
  });

  it('hold a long page with markup whole, so that its menus are read beside its article', () => {
    const page = sentences(3000).map((sentence) => ({ ...sentence, place: {} }));
    assert.deepEqual(planWindows(page), [{ from: 0, coreFrom: 0, coreTo: 3000, to: 3000 }]);
  });

  it('keep their edges when sentences are inserted far away', () => {
    const before = sentences(20000);
    const after = before.toSpliced(40, 0, { hash: 1 }, { hash: 2 }, { hash: 3 });
    const edges = (input) =>
      planWindows(input)
        .map(({ coreFrom }) => input[coreFrom])
        .slice(-40);
    assert.equal(edges(before).length, 40);
    assert.deepEqual(edges(after), edges(before));
  });
});
