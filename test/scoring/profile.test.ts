import assert from 'node:assert/strict';
import { createDistanceMeter, fitGaussian } from '../../src/scoring/distances/gaussian';
import { parseProfile, serializeProfile } from '../../src/scoring/profile';
import { multiply } from './toyBackend';

const rows = (...values: number[]) => ({ data: Float32Array.from(values), columns: 3 });

const CLEAN = [1, 2, 0, 2, 1, 1, 4, 5, -1, 0, -1, 2, 3, 3, 3];
const fit = (values: number[], shrinkage = 0.1) =>
  fitGaussian(rows(...values), shrinkage, multiply);
const BACKGROUND = [5, 0, 0, 7, 1, 2, 6, -2, 1, 9, 2, -3, 4, 4, 4];

describe('Gaussians', () => {
  // NumPy's d @ inv(C) @ d, with C = 0.9 * cov(bias=True) + 0.1 * its mean variance * I.
  const expected = [0.521287237, 17.090920823, 61.452212578, 3.44214738];

  for (const [name, samples] of [
    ['a few samples', CLEAN],
    ['the same samples repeated over several blocks', Array(130).fill(CLEAN).flat()],
  ] as const) {
    it(`give NumPy's squared Mahalanobis distances for ${name}`, async () => {
      const distances = await createDistanceMeter(
        await fit(samples),
        await fit(BACKGROUND),
        multiply,
      )(rows(1, 1, 1, 6, 0, -2));
      const actual = distances.flatMap(({ mdIn, mdBackground }) => [mdIn, mdBackground]);
      expected.forEach((value, i) =>
        assert.ok(Math.abs(actual[i] / value - 1) < 1e-5, `${actual[i]} is not ${value}`),
      );
    });
  }

  it('need shrinkage to fit fewer samples than dimensions', async () => {
    await assert.rejects(fit([1, 0, 0, 3, 0, 0], 0), /vary too little/);
    assert.ok((await fit([1, 0, 0, 3, 0, 0], 0.03)).whitener.every(Number.isFinite));
  });
});

describe('a profile file', () => {
  const clean = { mean: Float32Array.of(1, 2), whitener: Float32Array.of(0.1, -2, 3) };
  const thresholds = { rmd: { cautious: 3, balanced: 2, aggressive: 1, spread: 4 } };
  const gaussians = { sentence: { clean, background: clean } };
  const profile = { name: 'test', encoder: 'toy', background: 'none', thresholds, gaussians };
  const json = serializeProfile(profile);
  const changed = (fields: object) => JSON.stringify({ ...JSON.parse(json), ...fields });

  const withClean = (mean: string) =>
    changed({ gaussians: { sentence: { clean: { mean, whitener: '' } } } });

  it('reads back exactly', () => assert.deepEqual(parseProfile(json, 'p.json'), profile));

  for (const [fault, text, message] of [
    ['cut short', json.slice(0, 200), /p\.json is damaged: it is not valid JSON/],
    ['some other JSON', '[1]', /p\.json is not a Winnow profile/],
    ['from a later release', changed({ version: 2 }), /format version 2.*Update Winnow/],
    ['without thresholds', changed({ thresholds: null }), /"thresholds" is missing or invalid/],
    ['with a short matrix', withClean('AAAAAA=='), /\.clean" is missing/],
    ['with bad Base64', withClean('!'), /\.clean\.mean" is missing/],
    ['with stray bits', withClean('AAAAAB=='), /\.clean/],
  ] as const) {
    it(`is refused when ${fault}`, () =>
      assert.throws(() => parseProfile(text, 'p.json'), { name: 'UserError', message }));
  }
});
