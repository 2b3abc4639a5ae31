import assert from 'node:assert/strict';
import { reportFindings } from '../../src/scoring/findings';
import { keptKey } from '../../src/scoring/keptKey';
import { removeSpans } from '../../src/text/removal';
import { splitSentences } from '../../src/text/sentences';

/** Sentences with "junk" score 0.8, and those with "link" 0.95. */
function report(text: string, options = {}) {
  const sentences = splitSentences(text, 'markdown').map((sentence) => ({
    ...sentence,
    block: sentence.block.index,
    score: /link/.test(sentence.source) ? 0.95 : /junk/.test(sentence.source) ? 0.8 : 0.1,
    kind: /link/.test(sentence.source) ? 'link' : 'boilerplate',
    exempt: sentence.ignored ? 'ignored' : undefined,
  }));
  const analysis = {
    method: 'context',
    sentences,
    notices: [],
    presets: { cautious: 0.9, balanced: 0.7, aggressive: 0.5 },
  };
  return reportFindings(text, analysis, { threshold: 'balanced', ...options });
}

const found = (text: string, options = {}) =>
  report(text, options).findings.map((finding) => finding.text);

describe('findings', () => {
  const text = 'Real text. Some junk. A link.';

  it('follow the threshold, the kinds, kept sentences and ignore comments', () => {
    assert.deepEqual(found(text), ['Some junk.', 'A link.']);
    assert.deepEqual(found(text, { threshold: 'cautious' }), ['A link.']);
    assert.deepEqual(found(text, { threshold: 0.96 }), []);
    assert.deepEqual(found(text, { kinds: ['boilerplate'] }), ['Some junk.']);
    assert.deepEqual(found(text, { kept: new Set([keptKey('- Some\n  junk.')]) }), ['A link.']);
    assert.deepEqual(found(`<!-- winnow-disable-next-line -->\n${text}`), []);
  });

  it('take a bullet only with the whole of its item', () => {
    const list = '- Some junk. Real text.\n- More junk. A link.\n- Only junk\n- Last';
    assert.equal(removeSpans(list, report(list).findings, 'text'), '- Real text.\n- Last');
  });

  it('leave a bullet that leads anything else, nested or unscored', () => {
    const clean = (list: string) => removeSpans(list, report(list).findings, 'text');
    assert.equal(clean('- Some junk\n    - Real child\n- Last'), '-\n    - Real child\n- Last');
    assert.equal(clean('- Some junk. `npm test`\n- Last'), '- `npm test`\n- Last');
    assert.equal(clean('- Some junk\n\n  ```\n  x\n  ```\n'), '-\n\n  ```\n  x\n  ```\n');
    assert.equal(
      clean('- First\n- Some junk\n    - More junk\n        - A link\n- Last'),
      '- First\n- Last',
    );
  });

  it('are measured without whitespace, and warn when nothing would be left', () => {
    assert.equal(report('Real😀 text. Some junk.').noiseFraction, 9 / 19);
    assert.deepEqual(report(text).notices, []);
    assert.deepEqual(
      report('Some junk.\n\n- A link.\n').notices.map(({ code }) => code),
      ['all-noise'],
    );
    assert.deepEqual(report(''), { findings: [], noiseFraction: 0, notices: [] });
  });
});
