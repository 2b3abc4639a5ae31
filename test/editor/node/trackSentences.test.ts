import fc from 'fast-check';
import assert from 'node:assert/strict';
import { buildView, proseContent } from '../../../src/editor/scanning/scanView';
import { trackSentences } from '../../../src/editor/scanning/trackSentences';
import type { Analysis, ScoredSentence } from '../../../src/scoring/analysis';
import { applyEdits, type TextEdit } from '../../../src/text/edits';

const TEXT = '- Share this. Print it.\nSign in.';
const SENTENCES = ['Share this.', 'Print it.', 'Sign in.'].map((words, index): ScoredSentence => ({
  ...{ score: 1, raw: 0, rmd: 0, mdIn: 0, mdBackground: 0, kind: 'noise', reason: words },
  start: TEXT.indexOf(words),
  end: TEXT.indexOf(words) + words.length,
  block: index < 2 ? 0 : 1,
  markerStart: index === 0 ? 0 : undefined,
}));

function replace(before: string, removed: string, newText: string): TextEdit {
  const start = TEXT.indexOf(before + removed) + before.length;
  return { start, end: start + removed.length, newText };
}

function survivors(...edits: TextEdit[]): string[] {
  const text = applyEdits(TEXT, edits);
  return trackSentences(SENTENCES, edits.toReversed()).map((s) => text.slice(s.start, s.end));
}

describe('trackSentences', () => {
  it('keeps the neighbours of a removed sentence', () => {
    assert.deepEqual(survivors(replace('this.', ' Print it.', '')), ['Share this.', 'Sign in.']);
  });

  it('drops a sentence that is edited inside, or gains words at either end', () => {
    for (const edit of [
      replace('Print', '', 'ed'),
      replace('this. ', '', 'Never '),
      replace('it.', '', ' '),
    ]) {
      assert.deepEqual(survivors(edit), ['Share this.', 'Sign in.']);
    }
  });

  it('keeps a sentence that gains only a line break beside it', () => {
    assert.equal(survivors(replace('this. ', '', '\n'), replace('it.', '', '\r\n')).length, 3);
  });

  it('moves a bullet with its item, but lets go of it once the item is edited', () => {
    const markerAfter = (edit: TextEdit) => trackSentences(SENTENCES, [edit])[0].markerStart;
    assert.equal(markerAfter({ start: 0, end: 0, newText: 'Title\n' }), 6);
    assert.equal(markerAfter(replace('Print', '', 'ed')), undefined);
    assert.equal(markerAfter(replace('-', '', ' Real words.')), undefined);
  });

  it('never lets a span cover other words than those that were scored', () => {
    const offsets = fc.uniqueArray(fc.nat(TEXT.length), { minLength: 4, maxLength: 4 });
    const newText = fc.constantFrom('', ' ', '\n', 'x', ' word ');
    const property = fc.property(offsets, newText, newText, (points, first, second) => {
      const [a, b, c, d] = points.toSorted((x, y) => x - y);
      const edits = [
        { start: a, end: b - 1, newText: first },
        { start: c, end: d - 1, newText: second },
      ];
      const text = applyEdits(TEXT, edits);
      for (const { start, end, reason } of trackSentences(SENTENCES, edits.toReversed())) {
        assert.equal(text.slice(start, end), reason);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('buildView', () => {
  const presets = { cautious: 0.9, balanced: 0.5, aggressive: 0.2 };
  const analysis: Analysis = { method: 'rmd', sentences: SENTENCES, presets, notices: [] };
  const flaggedWhileTypingAfter = (before: string) =>
    buildView(1, TEXT, analysis, {
      content: proseContent('text'),
      threshold: 'balanced',
      typingOffset: TEXT.indexOf(before) + before.length,
    }).findings.map(({ text }) => text);

  it('withholds the sentence being typed, and spares its bullet', () => {
    assert.deepEqual(flaggedWhileTypingAfter('Print'), ['Share this.', 'Sign in.']);
  });

  it('withholds nothing at the start of a line', () => {
    assert.deepEqual(flaggedWhileTypingAfter('\n'), ['- Share this.', 'Print it.', 'Sign in.']);
  });
});
