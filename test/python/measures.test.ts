import fc from 'fast-check';
import assert from 'node:assert/strict';
import { rocAuc } from '../../src/research/measures/auc';
import { type Rouge, rouge } from '../../src/research/measures/rouge';
import { runPython } from './python';

const WORDS =
  "the The lock locks keeper's opened 3 3.5 £7m well-known café İzmir 運河 🚢 a_b constructor ... \n";
const text = fc
  .array(fc.constantFrom(...WORDS.split(' ')), { maxLength: 60, size: 'max' })
  .map((words) => words.join(' '));
/** Few distinct scores, so that many are tied. */
const score = fc.oneof(
  fc.integer({ min: -2, max: 2 }),
  fc.double({ min: -9, max: 9, noNaN: true }),
);
const labelled = fc
  .array(fc.tuple(score, fc.constantFrom(0, 1)), { maxLength: 200, size: 'max' })
  .map((rows) => ({ scores: rows.map(([value]) => value), labels: rows.map(([, label]) => label) }))
  .filter(({ labels }) => new Set(labels).size === 2);

describe('the measures', () => {
  const cases = {
    rouge: fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 300 }),
    auc: fc.sample(labelled, { seed: 1, numRuns: 200 }),
  };
  let expected: { rouge: Rouge[]; auc: number[] };
  before(() => {
    expected = JSON.parse(runPython('test/python/reference_measures.py', [], cases));
  });

  it("gives rouge-score's ROUGE-1, -2 and -L", () => {
    cases.rouge.forEach(([summary, reference], i) => {
      for (const [name, value] of Object.entries(rouge(summary, reference))) {
        const wanted = expected.rouge[i][name as keyof Rouge];
        assert.ok(Math.abs(value - wanted) < 1e-12, `${name} of case ${i}: ${value}, ${wanted}`);
      }
    });
  });

  it("gives scikit-learn's AUC", () => {
    cases.auc.forEach(({ scores, labels }, i) => {
      assert.ok(Math.abs(rocAuc(scores, labels)! - expected.auc[i]) < 1e-12, `case ${i}`);
    });
  });
});
