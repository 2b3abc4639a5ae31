import fc from 'fast-check';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { AnalysisObserver, AnalysisRequest } from '../../src/scoring/analysis';
import { Analyzer } from '../../src/scoring/analyzer';
import { reportFindings } from '../../src/scoring/findings';
import type { Method } from '../../src/scoring/methods';
import { parseProfile } from '../../src/scoring/profile';
import { toyBackend } from './toyBackend';

const PROFILE = parseProfile(readFileSync('test/fixtures/stored/profile-v1.json', 'utf8'), 'v1');
const TEXT = 'Go up. We sat. It is.';
const DISTANCE_METHODS = ['rmd', 'md', 'sent', 'lo-sent', 'lo-tok'] as const;

function analyze(
  method: Method,
  { limit, ...request }: Partial<AnalysisRequest> & { limit?: number } = {},
  observer?: AnalysisObserver,
) {
  const analyzer = new Analyzer(toyBackend(limit), PROFILE, new Map());
  return analyzer.analyze({ text: TEXT, format: 'text', method, ...request }, observer);
}

const raws = async (...args: Parameters<typeof analyze>) =>
  (await analyze(...args)).sentences.map(({ raw }) => raw);

function assertNear(actual: number[], expected: number[]) {
  const isNear = expected.every((value, i) => Math.abs(actual[i] - value) < 2e-4);
  assert.ok(isNear && actual.length === expected.length, `${actual} is not ${expected}`);
}

// Every expected value is NumPy's, from the paper's equations 1 to 4 with inverted covariances.
describe('the methods, with a version 1 profile', () => {
  const EXPECTED = {
    rmd: [2.347, -0.8398, 4.5014],
    md: [2.8908, 1.9218, 5.6583],
    sent: [-0.9287, 0.6721, -3.2928],
    'lo-sent': [5.1132, -11.2589, 4.7557],
    'lo-tok': [
      ...[-1.6413, 2.5866, 1.3305, 2.7823, -1.2788],
      ...[-0.4663, -1.8164, -1.2303, -1.8606, -1.8753, -1.2788],
      ...[3.4198, -1.8753, 3.4198, -1.2303, -1.2788],
    ],
  };

  for (const method of DISTANCE_METHODS) {
    it(`${method} gives NumPy's values`, async () =>
      assertNear(await raws(method), EXPECTED[method]));

    it(`${method} scores a part as it does amid the whole`, async () => {
      const expected = method === 'lo-tok' ? EXPECTED[method].slice(11) : [EXPECTED[method][2]];
      assertNear(await raws(method, { only: { start: 15, end: 21 } }), expected);
    });
  }

  it("reports the document's own RMD beside a leave-out score", async () => {
    const rmds = (await analyze('lo-sent')).sentences.map(({ rmd }) => rmd);
    assertNear(rmds, [2.6856, 2.6856, 2.6856]);
  });

  it('flags what passes the threshold, and for lo-tok whole words', async () => {
    const flagged = async (method: Method) =>
      reportFindings(TEXT, await analyze(method), { threshold: 'cautious' }).findings.map(
        ({ text }) => text,
      );
    assert.deepEqual(await flagged('rmd'), ['It is.']);
    assert.deepEqual(await flagged('lo-sent'), ['Go up.', 'It is.']);
    assert.deepEqual(await flagged('lo-tok'), ['It is.']);
  });

  it('scores 0 for a sentence that is the whole document', async () =>
    assert.deepEqual(await raws('lo-sent', { text: 'Go up.' }), [0]));

  it('refuses a method that the profile was not fitted for', async () => {
    const analyzer = new Analyzer(toyBackend(), { ...PROFILE, thresholds: {} }, new Map());
    await assert.rejects(analyzer.analyze({ text: TEXT, format: 'text', method: 'sent' }), {
      name: 'UserError',
      message: /"sample" was not fitted for the method sent/,
    });
  });

  it('refuses a profile of another encoder, naming both', () => {
    const other = { ...PROFILE, encoder: 'abc', encoderName: 'acme/big' };
    assert.throws(() => new Analyzer(toyBackend(), other, new Map()), {
      name: 'UserError',
      message: /fitted with the encoder acme\/big \(abc\), but toy is in use/,
    });
  });
});

describe("a document longer than the encoder's limit", () => {
  it('is read in passages of whole sentences', async () => {
    assertNear(await raws('sent', { limit: 13 }), [-0.9287, 0.6721, -3.179]);
    assertNear(await raws('lo-sent', { limit: 13 }), [3.0266, -9.2605, 3.7348]);
  });

  it('has a sentence that is too long by itself pooled over several passages', async () =>
    assertNear(await raws('rmd', { text: 'We sat.', limit: 5 }), [0.2052]));

  for (const method of DISTANCE_METHODS) {
    it(`is read to its last word by ${method}`, async () => {
      const text = `${'We sat. '.repeat(100)}It is so very late now`;
      const [first, second] = await Promise.all(
        [' ok.', ' uz.'].map((ending) => raws(method, { text: text + ending, limit: 12 })),
      );
      assert.equal(first.length, method === 'lo-tok' ? 620 : 101);
      assert.notEqual(first.at(-1), second.at(-1));
    });
  }

  it('has every unit scored once, in order, whatever the limit', async () => {
    const word = fc.constantFrom('a', 'Word', 'end.', '\n\n', '🎉', '**b**', 'e\u0301', '[x](y)');
    const text = fc.array(word, { maxLength: 40 }).map((words) => words.join(' '));
    await fc.assert(
      fc.asyncProperty(text, fc.integer({ min: 3, max: 20 }), async (text, limit) => {
        for (const method of DISTANCE_METHODS) {
          const spans = async (limit: number) => {
            const { sentences } = await analyze(method, { text, limit, format: 'markdown' });
            assert.ok(sentences.every(({ score }) => score > 0 && score < 1));
            assert.ok(sentences.every(({ start }, i) => start >= (sentences[i - 1]?.end ?? 0)));
            return sentences.map(({ start, end }) => [start, end]);
          };
          assert.deepEqual(await spans(limit), await spans(1000));
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('lo-tok on a long document', () => {
  const text = 'We sat. '.repeat(40);

  it('shows the focus first, and reports a progress that only rises', async () => {
    const progress: number[] = [];
    let provisional = 0;
    await analyze(
      'lo-tok',
      { text, focus: { start: 8, end: 15 } },
      {
        onProgress: (fraction) => progress.push(fraction),
        onProvisional: ({ sentences }) => (provisional = sentences.length),
      },
    );
    assert.equal(provisional, 6);
    assert.ok(progress.length > 5 && progress.every((now, i) => now > (progress[i - 1] ?? 0)));
    assert.equal(progress.at(-1), 1);
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    const observer = { signal: controller.signal, onProgress: () => controller.abort() };
    await assert.rejects(analyze('lo-tok', { text }, observer), { name: 'AbortError' });
  });

  it('refuses more than its limit', () =>
    assert.rejects(analyze('lo-tok', { text: 'a'.repeat(250_001) }), /up to 250,000 characters/));
});
