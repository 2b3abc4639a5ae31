import { mean } from 'es-toolkit';
import assert from 'node:assert/strict';
import { bootstrap } from '../../src/research/measures/bootstrap';
import { geometricMean, meanRouge, rouge } from '../../src/research/measures/rouge';

describe('ROUGE', () => {
  it('counts shared words, pairs and the longest common order', () => {
    assert.deepEqual(rouge('the lock opened at dawn', 'At dawn, the keeper opened the lock.'), {
      rouge1: 10 / 12,
      rouge2: 4 / 10,
      rougeL: 4 / 12,
    });
  });

  it('credits a word no more often than the reference has it, and does not stem', () => {
    assert.equal(rouge('lock lock lock', 'lock').rouge1, 2 / 4);
    assert.equal(rouge('locks', 'lock').rouge1, 0);
  });

  it('is zero where a side has no words', () => {
    assert.deepEqual(rouge('', '…'), { rouge1: 0, rouge2: 0, rougeL: 0 });
  });

  it('takes the geometric mean of the means, as the paper does', () => {
    const scores = [
      { rouge1: 1, rouge2: 0, rougeL: 0.5 },
      { rouge1: 0, rouge2: 0.25, rougeL: 0 },
    ];
    assert.equal(geometricMean(meanRouge(scores)), 0.25);
  });
});

describe('the bootstrap', () => {
  const coins = Array.from({ length: 400 }, (_, i) => i % 2);
  const measure = (sample: readonly number[]) => ({ heads: mean(sample) });

  it('gives 1.96 standard errors on each side of a mean', () => {
    const { figures, intervals } = bootstrap(coins, measure, '0');
    assert.equal(figures.heads, 0.5);
    assert.ok(Math.abs(intervals.heads[0] - 0.451) < 0.005, String(intervals.heads));
    assert.ok(Math.abs(intervals.heads[1] - 0.549) < 0.005, String(intervals.heads));
  });

  it('follows its seed', () => {
    const items = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];
    assert.deepEqual(bootstrap(items, measure, '1'), bootstrap(items, measure, '1'));
    assert.notDeepEqual(bootstrap(items, measure, '1'), bootstrap(items, measure, '2'));
  });
});
