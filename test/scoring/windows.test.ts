import assert from 'node:assert/strict';
import { planWindows } from '../../src/scoring/context/windows';
import { hashText } from '../../src/text/hash';

const hashes = (count: number, period = Infinity) =>
  Array.from({ length: count }, (_, i) => hashText(`sentence ${i % period}`));

describe('windows', () => {
  it('cover every sentence once and stay bounded, even when the text repeats', () => {
    for (const input of [
      hashes(0),
      hashes(1),
      hashes(513),
      hashes(1200),
      hashes(1201),
      hashes(20000),
      hashes(5000, 1),
      hashes(5000, 7),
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

  it('keep their edges when sentences are inserted far away', () => {
    const before = hashes(20000);
    const after = before.toSpliced(40, 0, 1, 2, 3);
    const edges = (input: number[]) =>
      planWindows(input)
        .map(({ coreFrom }) => input[coreFrom])
        .slice(-40);
    assert.equal(edges(before).length, 40);
    assert.deepEqual(edges(after), edges(before));
  });
});
