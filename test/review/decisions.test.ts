import fc from 'fast-check';
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src/base/errors';
import { decisionsPath } from '../../src/review/decisions/decisionLog';
import { locationOf, originOf, rowKey } from '../../src/review/decisions/decisions';
import { Review } from '../../src/review/decisions/review';
import { labelScorer, thresholdFor } from '../../src/review/decisions/threshold';
import { settingsFor } from '../../src/review/settings';
import type { Method } from '../../src/scoring/methods';
import { ENGINE, MODELS, useFolder } from '../support/cli';
import { analysisOf } from './analysisOf';

const STORED = 'test/fixtures/stored/rows.v1.jsonl';
const SAMPLE = readFileSync(decisionsPath(STORED));

async function review(dataset: string, method: Method, profile?: string) {
  const settings = await settingsFor(dataset, { method, engine: { script: ENGINE, profile } });
  return { threshold: settings.rulesFor().settledThreshold, notices: settings.warnings };
}

describe('the file of decisions', () => {
  const path = useFolder();
  const load = (content: string | Uint8Array) => {
    writeFileSync(decisionsPath(path('a.jsonl')), content);
    return Review.load(path('a.jsonl'));
  };

  it('opens version 1', async () => {
    const { own: decisions, sampledRows } = await Review.load(STORED);
    assert.deepEqual(decisions.rows.get(rowKey('Rain fell. Share this!')), {
      spans: [{ start: 11, end: 22, verdict: 'noise' }],
      confirmed: true,
      sampledEnds: [22],
    });
    assert.deepEqual([...decisions.everywhere], [['Sign in', 'noise']]);
    assert.equal(
      thresholdFor(decisions.thresholds, { scorer: 'context pages', identity: 'any' })?.threshold,
      0.7,
    );
    assert.deepEqual([sampledRows, decisions.count], [2, 4]);
  });

  it('reads the same with a byte order mark, CRLF and blank lines', async () => {
    const saved = `\ufeff${String(SAMPLE).replaceAll('\n', '\r\n\r\n')}`;
    assert.deepEqual((await load(saved)).own.entries, (await load(SAMPLE)).own.entries);
  });

  it('keeps what was kept in a row that is edited, also once it has moved, and in no other', async () => {
    const [story, kept, gone] = [
      'The ferry left an hour late on Monday.',
      'Share this.',
      'Sign in.',
    ];
    const read = (text: string) => analysisOf(text, () => 0.9);
    const text = [story, kept, gone].join('\n');
    const decisions = await load('');
    const spans = [
      { start: story.length + 1, end: story.length + 12, verdict: 'content' as const },
    ];
    const origin = originOf(text, read(text), 'a.jsonl#2');
    await decisions.record({ type: 'spans', row: rowKey(text), spans, origin }, 1);
    const inherits = (position: string, ...lines: string[]) =>
      decisions.own.verdictsOn(
        lines.join('\n'),
        read(lines.join('\n')),
        locationOf(path('a.jsonl'), position),
      ).inherited?.size === 1;
    assert.ok(inherits('a.jsonl#2', story, kept, 'A new line was added to it.'));
    assert.ok(inherits('a.jsonl#1', story, kept));
    assert.ok(!inherits('a.jsonl#1', story, kept, 'A new line was added to it.'));
    assert.ok(!inherits('a.jsonl#2', 'Another story stands in its place now.', kept));
    assert.ok(!inherits('b.jsonl#2', story, kept));
  });

  it('refuses a newer version, and names a damaged line', async () => {
    await assert.rejects(
      load(String(SAMPLE).replace('"version":1', '"version":2')),
      /newer Winnow/,
    );
    await assert.rejects(load(String(SAMPLE).replace('"rows":2', '"rows":')), /damaged at line 2/);
  });

  it('takes back an undone decision, also after a reload', async () => {
    const decisions = await load('');
    await decisions.record({ type: 'everywhere', text: 'Home', verdict: 'content' }, 1);
    const target = await decisions.record(
      { type: 'everywhere', text: 'Home', verdict: 'noise' },
      1,
    );
    await decisions.record({ type: 'undo', target }, 1);
    for (const each of [decisions, await Review.load(path('a.jsonl'))]) {
      assert.deepEqual([...each.own.everywhere], [['Home', 'content']]);
    }
  });

  it('applies nothing that it could not save', async () => {
    const decisions = await Review.load(path('gone', 'a.jsonl'));
    const decision = { type: 'everywhere', text: 'Home', verdict: 'noise' } as const;
    await assert.rejects(decisions.record(decision, 1), /Cannot save the decision/);
    assert.equal(decisions.own.everywhere.size, 0);
  });

  it('loses only the line that a crash cut short, and goes on after it', async () => {
    const whole = (await load(SAMPLE)).own.entries.map(({ id }) => id);
    const undone = SAMPLE.lastIndexOf('\n', SAMPLE.indexOf('"Rain fell."'));
    await fc.assert(
      fc.asyncProperty(fc.nat(undone), async (cut) => {
        const lines = String(SAMPLE.subarray(0, cut + 1)).split('\n').length - 1;
        const decisions = await load(SAMPLE.subarray(0, cut));
        const id = await decisions.record({ type: 'sample', rows: 9 }, 1);
        const { entries } = (await Review.load(path('a.jsonl'))).own;
        assert.deepEqual(
          entries.map((entry) => entry.id),
          [...whole.slice(0, Math.max(0, lines - 1)), id],
        );
      }),
      { seed: 7, numRuns: 40 },
    );
  });

  it('gives ordered spans or one clear line for any damage', async () => {
    const junk = fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc.constantFrom('null', '-', '9', '1e999', '\n', '[]', '"', '},{').map((s) => Buffer.from(s)),
    );
    let refused = 0;
    await fc.assert(
      fc.asyncProperty(fc.nat(SAMPLE.length), fc.nat(12), junk, async (at, removed, added) => {
        try {
          const { own } = await load(
            Buffer.concat([SAMPLE.subarray(0, at), added, SAMPLE.subarray(at + removed)]),
          );
          for (const { spans } of own.rows.values()) {
            const offsets = spans.flatMap(({ start, end }) => [start, end]);
            assert.deepEqual(
              offsets,
              offsets.toSorted((a, b) => a - b),
            );
          }
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          assert.match(error.message, /^.*winnow-review (is damaged|was written).*$/);
          refused++;
        }
      }),
      { seed: 7, numRuns: 500 },
    );
    assert.ok(refused > 0 && refused < 500);
  });

  it('refuses spans that overlap', async () => {
    const spans = [0, 2].map((start) => ({ start, end: 5, verdict: 'noise' }));
    await load(SAMPLE);
    const entry = { id: 'x', bytes: 1, decision: { type: 'spans', row: 'r', spans } };
    appendFileSync(decisionsPath(path('a.jsonl')), `${JSON.stringify(entry)}\n`);
    await assert.rejects(Review.load(path('a.jsonl')), /damaged/);
  });

  it('keeps a threshold to its scorer, and refuses a method that flags words', async () => {
    assert.equal((await review(STORED, 'context'))?.threshold, 0.7);
    const other = await review(STORED, 'rmd');
    assert.equal(other?.threshold, undefined);
    assert.match(other!.notices().join(' '), /settled for another method/);
    await assert.rejects(review(STORED, 'lo-tok'), /judges sentences/);
  });

  describe('a settled threshold', () => {
    const shipped = JSON.parse(readFileSync(join(MODELS, 'profiles', 'pages.json'), 'utf8'));
    const refitted = structuredClone(shipped);
    refitted.thresholds.rmd.balanced += 1;
    const saveProfile = (name: string, profile: object): string => {
      writeFileSync(path(name), JSON.stringify({ ...profile, name }));
      return path(name);
    };
    async function settle(threshold: number, label: { scorer: string; identity?: string }) {
      const decisions = await Review.load(path('a.jsonl'));
      await decisions.record({ type: 'threshold', threshold, ...label }, 1);
    }
    const labelOf = (profile: string) =>
      labelScorer({ method: 'rmd', engine: { script: ENGINE, profile } });

    it('follows a profile that is renamed, but not one that is fitted again', async () => {
      await settle(0.6, await labelOf(saveProfile('mine.json', shipped)));
      const renamed = await review(path('a.jsonl'), 'rmd', saveProfile('moved.json', shipped));
      assert.equal(renamed?.threshold, 0.6);
      const stale = await review(path('a.jsonl'), 'rmd', saveProfile('mine.json', refitted));
      assert.equal(stale?.threshold, undefined);
      assert.match(stale!.notices().join(' '), /0\.6 is not used.*profile was fitted again/);
    });

    it('is not silently replaced by an older one, from before another profile was chosen', async () => {
      await settle(0.4, await labelOf('pages'));
      await settle(0.6, await labelOf(saveProfile('mine.json', refitted)));
      const { threshold, notices } = await review(path('a.jsonl'), 'rmd');
      assert.equal(threshold, 0.4);
      assert.match(notices().join(' '), /0\.6 is not used.*“rmd mine\.json”, not “rmd pages”/);
      writeFileSync(path('.winnow.json'), '{"profile":"mine.json"}');
      assert.equal((await review(path('a.jsonl'), 'rmd')).threshold, 0.6);
    });

    it('goes by name if it has no identity, until it is settled again', async () => {
      const profile = saveProfile('mine.json', shipped);
      await settle(0.4, { scorer: 'rmd mine.json' });
      assert.equal((await review(path('a.jsonl'), 'rmd', profile))?.threshold, 0.4);
      await settle(0.6, await labelOf(profile));
      assert.equal((await review(path('a.jsonl'), 'rmd', profile))?.threshold, 0.6);
      saveProfile('mine.json', refitted);
      assert.equal((await review(path('a.jsonl'), 'rmd', profile))?.threshold, undefined);
    });

    it('is read from the stored sample that has an identity', async () => {
      const { thresholds } = (await Review.load('test/fixtures/stored/settled.v1.jsonl')).own;
      const identity = '0123456789abcdef0123456789abcdef';
      assert.equal(
        thresholdFor(thresholds, { scorer: 'rmd moved.json', identity })?.threshold,
        0.55,
      );
      assert.equal(
        thresholdFor(thresholds, { scorer: 'rmd mine.json', identity: 'other' }),
        undefined,
      );
    });
  });
});
