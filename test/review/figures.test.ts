import { range } from 'es-toolkit';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { sentenceId } from '../../src/review/decisions/decisions';
import { indexRow, kindMask, packIndex, unpackIndex } from '../../src/review/scan/rowIndex';
import { Statistics, type Query } from '../../src/review/statistics/statistics';
import {
  estimatePrecision,
  type SampleItem,
  usableSample,
} from '../../src/review/statistics/precision';
import { Frequent } from '../../src/review/statistics/frequent';
import { KINDS } from '../../src/scoring/analysis';
import { reportFindings } from '../../src/scoring/findings';
import { analysisOf } from './analysisOf';

const QUERY: Query = {
  threshold: 0.5,
  kinds: kindMask(KINDS),
  kept: new Set(),
  filter: {},
  sampledRows: Infinity,
  limit: 100,
};
/** A sentence scores a tenth of the digit in it. */
const scoreOf = (sentence: string) => Number(/\d/.exec(sentence)?.[0] ?? 0) / 10;

function statisticsOf(texts: string[], change: Partial<Query> = {}): Statistics {
  const rows = texts.map((text, row) =>
    indexRow({ row, text, place: '', format: 'text', analysis: analysisOf(text, scoreOf) }),
  );
  const ids = rows.flatMap(({ parts }) => parts.map(({ id }) => id));
  const statistics = new Statistics({ ...QUERY, ...change }, ids, []);
  for (const row of unpackIndex(packIndex(rows))) statistics.add(row);
  return statistics;
}

const draws = (noise: number, size: number): SampleItem[] =>
  range(size).map((i) => ({
    score: 0.9,
    verdict: i < noise ? 'noise' : 'content',
    wasJudgedInSample: true,
  }));

describe('the estimate of precision', () => {
  it('has the interval of Clopper and Pearson', () => {
    // The bounds are quantiles of beta distributions, here from SciPy.
    for (const [noise, size, low, high] of [
      [0, 10, 0, 0.3085],
      [8, 10, 0.4439, 0.9748],
      [30, 30, 0.8843, 1],
      [4500, 5000, 0.8913, 0.9082],
    ]) {
      const estimate = estimatePrecision(draws(noise, size), 0.5);
      assert.deepEqual(
        [estimate.low, estimate.high].map((x) => Number(x.toFixed(4))),
        [low, high],
      );
    }
  });

  it('counts only the draws that the threshold flags', () => {
    const sample = [...draws(3, 4), { ...draws(0, 1)[0], score: 0.4 }];
    assert.deepEqual(
      [0.4, 0.5, 1].map((at) => estimatePrecision(sample, at).size),
      [5, 4, 0],
    );
  });

  it('stops at a skipped draw, and waits to count a verdict from elsewhere', () => {
    const [drawn] = draws(1, 1);
    const [open, elsewhere] = [
      { score: 0.9, wasJudgedInSample: false },
      { ...drawn, wasJudgedInSample: false },
    ];
    assert.equal(usableSample([drawn, open, drawn]).length, 1);
    assert.equal(usableSample([elsewhere, drawn, elsewhere, open]).length, 2);
  });
});

describe('the statistics of a dataset', () => {
  const ROWS = [
    'Plain words here.',
    'Plain words here. Menu 9 here.',
    'Menu 9 here.',
    'Words of 4 here. See http 6 now.',
  ];
  const ranked = (change?: Partial<Query>) =>
    statisticsOf(ROWS, change).ranking.items.map(({ row }) => row);

  it('ranks by noise, and filters by kind, score and share', () => {
    assert.deepEqual(ranked(), [2, 3, 1]);
    assert.deepEqual(ranked({ limit: 1 }), [2]);
    assert.deepEqual(ranked({ threshold: 0.7 }), [2, 1]);
    assert.deepEqual(ranked({ filter: { kind: 'link' } }), [3]);
    assert.deepEqual(ranked({ filter: { minScore: 0.3, maxScore: 0.45 } }), [3]);
    assert.deepEqual(ranked({ filter: { maxNoise: 0.05 } }), [0]);
  });

  it('counts the copies of flagged sentences', () => {
    assert.deepEqual(
      statisticsOf(ROWS).repeats.map(({ copies, flagged }) => [copies, flagged]),
      [[2, 2]],
    );
  });

  it('gives a row the noise fraction that a scan reports, at any threshold', () => {
    const piece = fc.constantFrom(
      'Words 1 here. ',
      'Menu 9 here. ',
      'See http 6 now. ',
      '\n- ',
      '\n  - ',
      '\n\n',
    );
    const kinds = fc.subarray(['link', 'boilerplate'] as const as ('link' | 'boilerplate')[]);
    fc.assert(
      fc.property(
        fc.array(piece),
        fc.constantFrom(0.05, 0.5, 0.8),
        kinds,
        fc.subarray(['Menu 9 here.']),
        (pieces, threshold, on, kept) => {
          const text = pieces.join('');
          const { noise, visible } = statisticsOf([text], {
            threshold,
            kinds: kindMask(on),
            kept: new Set(kept.map(sentenceId)),
          }).totals;
          const report = reportFindings(text, analysisOf(text, scoreOf), {
            threshold,
            kinds: on,
            kept: new Set(kept),
          });
          assert.equal(noise && noise / visible, report.noiseFraction);
        },
      ),
      { seed: 7, numRuns: 300 },
    );
  });

  it('draws evenly, also from rows that are all alike', () => {
    const { sample } = statisticsOf(
      range(2000).map(() => 'Menu 9 here. Menu 4 there.'),
      { limit: 400 },
    );
    const share = (test: (draw: { row: number; score: number }) => boolean) =>
      sample.items.filter(test).length / 400;
    assert.ok(Math.abs(share(({ row }) => row < 1000) - 0.5) < 0.075);
    assert.ok(Math.abs(share(({ score }) => score > 0.5) - 0.5) < 0.075);
  });

  it('finds a common sentence that starts late, in bounded memory', () => {
    const frequent = new Frequent(100);
    for (const i of range(10_000)) frequent.add(i > 8000 && i % 10 === 0 ? -1 : i);
    assert.deepEqual(frequent.top(1), [-1]);
    assert.ok(frequent.top(Infinity).length < 100);
  });
});
