import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parseCase } from '../../src/research/evaluation/evaluateCases';
import { codePointOffsets } from '../../src/text/codePoints';
import { applyEdits, planDeletion } from '../../src/text/edits';
import { planIgnoreComment } from '../../src/text/ignoreEdit';
import { removeSpans } from '../../src/text/removal';
import { splitSentences } from '../../src/text/sentences';
import { messyText } from './messyText';

describe('removing spans', () => {
  for (const [marked, expected] of [
    ['A. ⟦X.⟧ B.', 'A. B.'],
    ['A.⟦X.⟧B.', 'A. B.'],
    ['A.⟦X.⟧ B.', 'A. B.'],
    ['A. ⟦X.⟧\nB.', 'A.\nB.'],
    ['A.\n⟦X.⟧ B.', 'A.\nB.'],
    ['A.\n  ⟦X.⟧ B.', 'A.\n  B.'],
    ['A.\n\n⟦X⟧\n\n⟦Y⟧\n\nB.\n', 'A.\n\nB.\n'],
    ['A.\n⟦X⟧\n\n⟦Y⟧\nB.', 'A.\n\nB.'],
    ['A.\n\n⟦X⟧\nB.', 'A.\n\nB.'],
    ['- a\n    ⟦- X⟧\n- b', '- a\n- b'],
    ['A.\n\n⟦X⟧\n\n    code', 'A.\n\n    code'],
    ['A.  \n⟦X⟧\nB.', 'A.  \nB.'],
    ['\ufeff⟦X⟧\r\n\r\nA.\r\n⟦Y⟧\r\n', '\ufeffA.\r\n'],
    ['A.\n⟦X⟧', 'A.'],
    ['A.\n\n⟦1⟧\n\f⟦X⟧\n\n\n  B.', 'A.\n\n\f  B.'],
    ['A.⟦X.⟧\fB.', 'A.\fB.'],
    ['⟦X⟧\n⟦Y⟧\n', ''],
  ]) {
    it(`turns ${JSON.stringify(marked)} into ${JSON.stringify(expected)}`, () => {
      const { text, noise } = parseCase(marked, 'test');
      assert.equal(removeSpans(text, noise, 'text'), expected);
    });
  }

  it('deletes only the spans and the whitespace beside them, and joins no words', () => {
    const choices = fc.array(fc.boolean(), { minLength: 60, maxLength: 60 });
    const property = fc.property(messyText, choices, fc.boolean(), (plain, chosen, windows) => {
      const text = windows ? `\ufeff${plain.replaceAll('\n', '\r\n')}` : plain;
      const spans = splitSentences(text, 'text').filter((_, i) => chosen[i]);
      const blanked = applyEdits(
        text,
        spans.map(({ start, end }) => ({ start, end, newText: ' '.repeat(end - start) })),
      );
      let reach = 0;
      for (const { start, end, newText } of planDeletion(text, spans)) {
        assert.ok(reach <= start && start < end && ['', ' '].includes(newText));
        assert.equal(blanked.slice(start, end).trim(), '');
        const touches = (span) =>
          !blanked.slice(Math.min(start, span.start), Math.max(end, span.end)).trim();
        assert.ok(spans.some(touches));
        reach = end;
      }
      const cleaned = removeSpans(text, spans, 'text');
      assert.deepEqual(cleaned.match(/\S+/g), blanked.match(/\S+/g));
      if (windows) assert.match(cleaned, /^\ufeff(?:[^\r\n]|\r\n)*$/);
    });
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });
});

describe('an ignore comment', () => {
  it("takes its line's indent and the document's line ending", () => {
    const text = 'A.\r\n  B. Share\r\n';
    const edited = applyEdits(text, [planIgnoreComment(text, { start: 9, end: 14 }, 'text')]);
    assert.equal(edited, 'A.\r\n  <!-- winnow-disable-next-line -->\r\n  B. Share\r\n');
  });
});

describe('code point offsets', () => {
  it('count an astral character once, and a selector or an accent as its own', () => {
    assert.deepEqual([0, 2, 4, 6, 8, 9].map(codePointOffsets('😀❤️e\u0301𝒳!')), [0, 1, 3, 5, 6, 7]);
  });
});
