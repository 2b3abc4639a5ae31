import assert from 'node:assert/strict';
import { Analyzer } from '../../src/scoring/analyzer';
import { drawExcerpts, holdOut } from '../../src/scoring/fitting/excerpts';
import { fitProfile, type Fitting } from '../../src/scoring/fitting/fitProfile';
import { thresholdsOf } from '../../src/scoring/fitting/fitThresholds';
import { sampleStream, sampleTexts } from '../../src/scoring/fitting/textSample';
import type { Profile } from '../../src/scoring/profile';
import { lockDiary } from '../support/lockDiary';
import { toyBackend } from './toyBackend';

const asTexts = (texts: string[]) => texts.map((text) => ({ text, format: 'text' as const }));
const CLEAN = asTexts(lockDiary(200, 5));
const backend = toyBackend();

function fit(fitting: Partial<Fitting>) {
  const tools = { backend, stock: { backend, profile: {} as Profile } };
  return fitProfile({ name: 'diary', clean: CLEAN, methods: ['rmd'], ...fitting }, tools);
}

describe('thresholds', () => {
  it("lie just above NumPy's percentiles by the method 'higher'", () => {
    const squares = Array.from({ length: 1000 }, (_, i) => ((i * 7) % 1000) ** 2);
    const { cautious, balanced, aggressive, spread } = thresholdsOf(squares);
    const above = [cautious - 998 ** 2, balanced - 990 ** 2, aggressive - 950 ** 2];
    assert.ok(above.every((gap) => gap > 0 && gap < 20));
    assert.equal(spread, 990 ** 2 - 500 ** 2);
  });
});

describe('fitting a profile', () => {
  it('holds out a fifth, in whole documents', () => {
    const { fitted, heldOut } = holdOut(drawExcerpts(CLEAN, 'text'));
    assert.deepEqual([fitted.length, heldOut.length], [160, 40]);
    assert.equal(new Set([...fitted, ...heldOut].map(({ text }) => text)).size, 200);
  });

  it('fits the mean on the rest alone', async () => {
    const { fitted } = holdOut(drawExcerpts(CLEAN, 'text'));
    const sources = fitted.flatMap(({ sentences }) => sentences.map(({ source }) => source));
    const { data } = await backend.encoder.embed(sources);
    const mean = data.reduce((sum, value, i) => sum + (i % 2 ? 0 : value), 0) / 800;
    const { profile } = await fit({});
    assert.ok(Math.abs(profile.gaussians.sentence!.clean.mean[0] - mean) < 1e-6);
  });

  for (const method of ['rmd', 'md', 'sent', 'lo-sent'] as const) {
    it(`leaves 1 of 200 held-out sentences over the threshold of ${method}`, async () => {
      const background = { name: 'other', documents: asTexts(lockDiary(100, 4, 'other')) };
      const { profile } = await fit({ methods: [method], background });
      const analyzer = new Analyzer(backend, profile, new Map());
      let over = 0;
      for (const { text } of holdOut(drawExcerpts(CLEAN, 'text')).heldOut) {
        const { sentences, presets } = await analyzer.analyze({ text, format: 'text', method });
        over += sentences.filter(({ score }) => score >= presets.balanced).length;
      }
      assert.equal(over, 1);
    });
  }

  it('takes one long document as well as many short ones', async () => {
    const summary = await fit({ clean: asTexts(lockDiary(1, 1000)) });
    assert.deepEqual([summary.fittedSentences, summary.heldOutSentences], [800, 200]);
  });

  it('gives the same profile for any order, line endings and repeats', async () => {
    const lines = lockDiary(200, 5).map((text) => text.replaceAll('. ', '.\n'));
    const messy = [...lines, ...lines.slice(50)].map((text) => text.replaceAll('\n', '\r\n'));
    const profiles = [lines, messy.reverse()].map((texts) =>
      fit({ clean: asTexts(texts), maxCharacters: 50_000 }),
    );
    assert.deepEqual(await profiles[0], await profiles[1]);
  });

  it('draws the same sample from a stream as from a list', async () => {
    const sample = await sampleStream(CLEAN.toReversed(), 2000);
    assert.deepEqual(sample, sampleTexts(CLEAN, 2000));
    assert.equal(sample.length, 6);
  });

  it("takes over another profile's background", async () => {
    const donor = (await fit({ clean: asTexts(lockDiary(100, 4, 'other')) })).profile;
    const { profile, notices } = await fit({ background: donor });
    assert.deepEqual(profile.gaussians.sentence!.background, donor.gaussians.sentence!.background);
    assert.deepEqual(notices, []);
    await assert.rejects(fit({ background: { ...donor, encoder: 'x' } }), /another encoder/);
  });

  for (const [fault, fitting, message] of [
    ['no text', { clean: [] }, /too little clean text.*needs 300 .* has 0\./],
    ['too little text', { clean: CLEAN.slice(0, 59) }, /needs 300 .*6,000 words.* has 295\./],
    ['one sentence many times', { clean: asTexts(['We sat. '.repeat(900)]) }, /has 1\./],
    [
      'too little background',
      { background: { name: 'b', documents: CLEAN.slice(0, 3) } },
      /too little background text.* has 15\./,
    ],
    [
      'too few documents for lo-sent',
      { clean: CLEAN.slice(0, 62), methods: ['lo-sent'] },
      /need 50 documents.* has 42\./,
    ],
  ] as [string, Partial<Fitting>, RegExp][]) {
    it(`says how much is needed, given ${fault}`, () =>
      assert.rejects(fit(fitting), { name: 'UserError', message }));
  }
});
