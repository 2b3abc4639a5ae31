import assert from 'node:assert/strict';
import { Matrix } from 'ml-matrix';
import { createDistanceMeter } from '../../../src/scoring/distances';
import { fitGaussian } from '../../../src/scoring/gaussian';
import { parseProfile, serializeProfile } from '../../../src/scoring/profile';

const rows = (...values: number[]) => ({ data: Float32Array.from(values), columns: 3 });
const toMatrix = ({ data, columns }) => Matrix.from1DArray(data.length / columns, columns, data);
const multiply = async (left, right) => ({
  data: Float32Array.from(toMatrix(left).mmul(toMatrix(right)).to1DArray()),
  columns: right.columns,
});

const CLEAN = [1, 2, 0, 2, 1, 1, 4, 5, -1, 0, -1, 2, 3, 3, 3];
const clean = fitGaussian(rows(...CLEAN), 0.1);
const background = fitGaussian(rows(5, 0, 0, 7, 1, 2, 6, -2, 1, 9, 2, -3, 4, 4, 4), 0.1);

describe('Gaussians', () => {
  // NumPy's d @ inv(C) @ d, with C = 0.9 * cov(bias=True) + 0.1 * its mean variance * I.
  const expected = [0.521287237, 17.090920823, 61.452212578, 3.44214738];

  for (const [name, fitted] of [
    ['a few samples', clean],
    [
      'the same samples repeated over several blocks',
      fitGaussian(rows(...Array(130).fill(CLEAN).flat()), 0.1),
    ],
  ] as const) {
    it(`give NumPy's squared Mahalanobis distances for ${name}`, async () => {
      const distances = await createDistanceMeter(
        fitted,
        background,
        multiply,
      )(rows(1, 1, 1, 6, 0, -2));
      const actual = distances.flatMap(({ mdIn, mdBackground }) => [mdIn, mdBackground]);
      expected.forEach((value, i) =>
        assert.ok(Math.abs(actual[i] / value - 1) < 1e-5, `${actual[i]} is not ${value}`),
      );
    });
  }

  it('need shrinkage to fit fewer samples than dimensions', () => {
    assert.throws(() => fitGaussian(rows(1, 0, 0, 3, 0, 0), 0), /vary too little/);
    assert.ok(fitGaussian(rows(1, 0, 0, 3, 0, 0), 0.03).whitener.every(Number.isFinite));
  });
});

describe('a profile file', () => {
  const rmdThresholds = { cautious: 3, balanced: 2, aggressive: 1 };
  const profile = { name: 'test', encoder: 'toy', rmdThresholds, clean, background };
  const json = serializeProfile(profile);
  const changed = (fields: object) => JSON.stringify({ ...JSON.parse(json), ...fields });

  it('reads back exactly', () => assert.deepEqual(parseProfile(json, 'p.json'), profile));

  for (const [fault, text, message] of [
    ['cut short', json.slice(0, 200), /p\.json is damaged: it is not valid JSON/],
    ['some other JSON', '[1]', /p\.json is not a Winnow profile/],
    ['from a later release', changed({ version: 2 }), /format version 2.*Update Winnow/],
    [
      'without thresholds',
      changed({ rmdThresholds: null }),
      /"rmdThresholds" is missing or invalid/,
    ],
    [
      'with a short matrix',
      changed({ clean: { mean: 'AAAAAA==', whitener: '' } }),
      /"clean" is missing/,
    ],
    [
      'with bad Base64',
      changed({ clean: { mean: '!', whitener: '' } }),
      /"clean\.mean" is missing/,
    ],
    ['with stray bits', changed({ clean: { mean: 'AAAAAB==', whitener: '' } }), /"clean/],
  ] as const) {
    it(`is refused when ${fault}`, () =>
      assert.throws(() => parseProfile(text, 'p.json'), { name: 'UserError', message }));
  }
});
