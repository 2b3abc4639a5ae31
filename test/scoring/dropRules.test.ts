import assert from 'node:assert/strict';
import { type DropRule, parseDropRules } from '../../src/scoring/dropRules';
import { type FindingOptions, reportFindings } from '../../src/scoring/findings';
import { splitSentences } from '../../src/text/sentences';

function findings(text: string, rules: DropRule[], options: Partial<FindingOptions> = {}) {
  const sentences = splitSentences(text, 'markdown').map(({ start, end, block, ignored }) => ({
    ...{ start, end, block: block.index, score: 0, raw: 0, rmd: 0, mdIn: 0, mdBackground: 0 },
    ...({ kind: 'boilerplate', reason: '', exempt: ignored ? 'ignored' : undefined } as const),
  }));
  const presets = { cautious: 0.9, balanced: 0.7, aggressive: 0.5 };
  const analysis = { method: 'context' as const, sentences, presets, notices: [] };
  const report = reportFindings(text, analysis, {
    threshold: 1,
    drop: parseDropRules(rules),
    ...options,
  });
  return report.findings.map(({ text }) => text);
}

describe('drop rules', () => {
  const text = 'The lock is old. Filed  under Canals.\n\n- Issue 12 is out. Tell a friend.\n';

  it('flag a sentence however it is spaced, a whole line, and what a pattern finds', () => {
    assert.deepEqual(findings(text, ['Filed under Canals.', 'lock']), ['Filed  under Canals.']);
    assert.equal(findings(text, ['Issue 12 is out. Tell a friend.']).length, 2);
    assert.deepEqual(findings(text, [{ pattern: '(?i)^tell' }], { kinds: ['code'] }), [
      'Tell a friend.',
    ]);
  });

  it('give way to a kept sentence and to an ignore comment', () => {
    const rules = [{ pattern: 'lock' }];
    assert.equal(findings(text, rules).length, 1);
    assert.deepEqual(findings(text, rules, { kept: new Set(['The lock is old.']) }), []);
    const line = 'Issue 12 is out. Tell a friend.';
    assert.deepEqual(findings(text, [line], { kept: new Set([line]) }), []);
    assert.deepEqual(findings(`<!-- winnow-disable -->\n\n${text}`, rules), []);
  });

  it('finish on a pattern that would backtrack for ever', () => {
    const letters = 'a'.repeat(200);
    assert.deepEqual(findings(`${letters}!\n\n${letters}`, [{ pattern: '^(a+)+$' }]), [letters]);
  });

  it('refuse a pattern that is invalid, vast or matches everything', () => {
    const faults = {
      '(': /not valid/,
      '(a)\\1': /backreference/,
      '(?:a{900}){1}b{900}c{900}': /too large/,
      'x*': /every/,
    };
    for (const [pattern, fault] of Object.entries(faults))
      assert.throws(() => parseDropRules([{ pattern }]), fault);
  });
});
