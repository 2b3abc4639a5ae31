import fc from 'fast-check';
import assert from 'node:assert/strict';
import type { SpanDecision } from '../../src/review/decisions/decisionLog';
import type { RowVerdicts } from '../../src/review/decisions/decisions';
import { reportJudged } from '../../src/review/decisions/judge';
import type { Verdict } from '../../src/review/messages/reviewPanel';
import { removeSpans } from '../../src/text/removal';
import { overlay } from '../../src/text/span';
import { analysisOf } from './analysisOf';

const OPTIONS = { threshold: 0.5 };
const TEXT =
  'Rain fell all day. Junk one is here.\n\n- Junk two is here. Junk three too.\n\nIt cleared up.';
const ANALYSIS = analysisOf(TEXT, (sentence) => (sentence.includes('Junk') ? 0.9 : 0.1));

function span(part: string, verdict: Verdict): SpanDecision {
  return { start: TEXT.indexOf(part), end: TEXT.indexOf(part) + part.length, verdict };
}

function verdicts(
  spans: SpanDecision[],
  confirmed = false,
  everywhere: [string, Verdict][] = [],
): RowVerdicts {
  return { row: { spans, confirmed, sampledEnds: [] }, everywhere: new Map(everywhere) };
}

function cleaned(given: RowVerdicts, kept: string[] = []): string {
  const options = { ...OPTIONS, kept: new Set(kept) };
  const { findings } = reportJudged(TEXT, ANALYSIS, options, given);
  return removeSpans(TEXT, findings, 'text');
}

describe('a verdict', () => {
  it('leaves the rest to the model', () => {
    assert.equal(cleaned(verdicts([])), 'Rain fell all day.\n\nIt cleared up.');
  });

  it('keeps a rejected span with its bullet', () => {
    assert.equal(
      cleaned(verdicts([span('Junk three too.', 'content')])),
      'Rain fell all day.\n\n- Junk three too.\n\nIt cleared up.',
    );
  });

  it('removes a missed part of a sentence, and no more of it', () => {
    assert.equal(cleaned(verdicts([span('all', 'noise')])), 'Rain fell day.\n\nIt cleared up.');
  });

  it('on a span beats one on the row, which beats one on every copy', () => {
    const everywhere: [string, Verdict][] = [
      ['It cleared up.', 'noise'],
      ['Junk one is here.', 'content'],
    ];
    assert.equal(cleaned(verdicts([], false, everywhere)), 'Rain fell all day. Junk one is here.');
    assert.equal(
      cleaned(verdicts([span('Junk one is here.', 'noise')], true, everywhere)),
      TEXT.replace(' Junk one is here.', ''),
    );
  });

  it('of content shields a sentence from tidying, and no other', () => {
    const clutter = ['day', 'cleared'].map((word) => ({
      ...span(word, 'noise'),
      score: 1,
      clutter: 'tracking',
    }));
    const given = verdicts([span('Rain fell all day.', 'content')]);
    const { findings } = reportJudged(TEXT, { ...ANALYSIS, clutter }, OPTIONS, given);
    assert.deepEqual(
      findings.filter((finding) => finding.clutter).map(({ text }) => text),
      ['cleared'],
    );
  });

  it('never removes a kept sentence', () => {
    const given = verdicts([span('Junk one is here.', 'noise')], false, [
      ['It cleared up.', 'noise'],
    ]);
    assert.equal(
      cleaned(given, ['Junk one is here.', 'It cleared up.']),
      'Rain fell all day. Junk one is here.\n\nIt cleared up.',
    );
  });

  it('cannot take part of a kept sentence', () => {
    const given = verdicts([span('one', 'noise')]);
    assert.equal(
      cleaned(given, ['Junk one is here.']),
      'Rain fell all day. Junk one is here.\n\nIt cleared up.',
    );
  });

  it('holds for every letter that it covers, whatever came before', () => {
    const marks = fc.array(
      fc.tuple(
        fc.nat(TEXT.length - 1),
        fc.integer({ min: 1, max: 30 }),
        fc.constantFrom<Verdict>('noise', 'content'),
      ),
    );
    fc.assert(
      fc.property(marks, (made) => {
        let spans: SpanDecision[] = [];
        const last: Verdict[] = [];
        for (const [start, length, verdict] of made) {
          const end = Math.min(TEXT.length, start + length);
          spans = overlay(spans, [{ start, end, verdict }]);
          for (let i = start; i < end; i++) last[i] = verdict;
        }
        const { findings, noiseFraction } = reportJudged(TEXT, ANALYSIS, OPTIONS, verdicts(spans));
        assert.ok(noiseFraction <= 1);
        last.forEach((verdict, i) => {
          const covers = findings.filter(({ start, end }) => start <= i && i < end).length;
          if (/\S/.test(TEXT[i])) assert.equal(covers, Number(verdict === 'noise'));
        });
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});
