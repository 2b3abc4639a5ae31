import fc from 'fast-check';
import assert from 'node:assert/strict';
import type { EngineClient } from '../../src/engine/client';
import { compareSummaries, differenceOf } from '../../src/research/summaries/comparison';
import {
  type Comparison,
  describeCleaning,
  partsOf,
} from '../../src/research/summaries/difference';
import { referenceFault, rougeRows } from '../../src/research/summaries/reference';
import type { SummarizerFiles, Summary, SummaryRequest } from '../../src/runtime/seq2seq/request';
import type { Finding } from '../../src/scoring/findings';

/** Compares with a summarizer that copies its input, and with the first six characters as noise. */
async function compare(text: string, isNoisy: boolean, extras: Partial<Summary>[] = []) {
  const call = async (_: string, { texts }: SummaryRequest) =>
    texts.map((input, i) => ({ text: input, unfinished: false, ...extras[i] }));
  const findings = isNoisy ? [{ start: 0, end: 6 } as Finding] : [];
  return compareSummaries(
    { call } as Pick<EngineClient, 'call'>,
    { files: {} as SummarizerFiles },
    { text, findings, noiseFraction: 0.25, notices: [] },
    {},
  );
}

describe('comparing summaries', () => {
  it('summarizes the text with and without its findings', async () => {
    const comparison = await compare('Share! The lock opened.', true);
    assert.deepEqual(comparison.difference, [
      { change: 'removed', text: 'Share!' },
      { change: 'kept', text: 'The lock opened.' },
    ]);
    assert.deepEqual(comparison.notices, []);
    assert.equal(
      describeCleaning(comparison),
      'Removing 1 finding (25% of the text) changes the summary.',
    );
  });

  it('says so when there was nothing to remove', async () => {
    const comparison = await compare('The lock opened.', false);
    assert.deepEqual(comparison.after, comparison.before);
    assert.equal(describeCleaning(comparison), 'No noise was found, so the summary is the same.');
  });

  it('tells how much of a long text was read, and of a summary that was cut', async () => {
    const { notices } = await compare('Share! Go.', true, [
      { shareRead: 0.999 },
      { unfinished: true },
    ]);
    assert.match(notices[0].message, /read the first 99% of it, and all of the cleaned text\.$/);
    assert.equal(notices[1].code, 'summary-cut');
  });

  it('marks a difference from which both summaries can be read back', () => {
    const words = fc.array(fc.constantFrom('the', 'lock', 'lock.', '運河', '<b>'));
    const readsBack = fc.property(words, words, (before, after) => {
      const comparison = { difference: differenceOf(before.join(' '), after.join('\n ')) };
      const read = (side: 'before' | 'after') =>
        partsOf(comparison as Comparison, side).flatMap(({ text }) => text.split(' '));
      assert.deepEqual([read('before'), read('after')], [before, after]);
    });
    fc.assert(readsBack, { seed: 1 });
  });
});

describe('a reference summary', () => {
  it('must have words that ROUGE counts, and not too many', () => {
    assert.equal(referenceFault('The lock.'), undefined);
    assert.match(referenceFault('運河…')!, /has no words/);
    assert.match(referenceFault('a'.repeat(100_001))!, /limit of 100,000/);
  });

  it('gives a change that is the difference of the figures shown', () => {
    const before = { rouge1: 0.1004, rouge2: 0.5, rougeL: 0.2, geoMean: 0.30004 };
    const after = { rouge1: 0.1006, rouge2: 0.25, rougeL: 0.2, geoMean: 0.3 };
    assert.deepEqual(rougeRows(before, after), [
      ['ROUGE-1', '10.0', '10.1', '+0.1'],
      ['ROUGE-2', '50.0', '25.0', '-25.0'],
      ['ROUGE-L', '20.0', '20.0', '0.0'],
      ['Geo. mean', '30.0', '30.0', '0.0'],
    ]);
  });
});
