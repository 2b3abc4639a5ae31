import { range } from 'es-toolkit';
import assert from 'node:assert/strict';
import { RepeatCollector, withRepeats } from '../../src/corpus/repeats/collector';
import { spansMatching } from '../../src/text/span';

type Page = { site?: string; lines: [text: string, score: number][] };

/** The scores of each page's lines after learning from all pages. */
function revised(pages: Page[]): number[][] {
  const rows = pages.map(({ site = '', lines }) => {
    const text = lines.map(([line]) => line).join('\n');
    const sentences = spansMatching(text, /.+/g).map((span, i) => ({
      ...{ ...span, block: i, score: lines[i][1], raw: 0, rmd: 0, mdIn: 0, mdBackground: 0 },
      ...({ kind: 'boilerplate', reason: '' } as const),
    }));
    const presets = { cautious: 0.9, balanced: 0.7, aggressive: 0.5 };
    return [site, text, { method: 'context' as const, sentences, presets, notices: [] }] as const;
  });
  const collector = new RepeatCollector();
  for (const [site, text] of rows) collector.count(site, text);
  for (const [site, text, analysis] of rows)
    if (collector.wants(site, text)) collector.addScores(site, text, { ...analysis, notices: [] });
  return rows.map(([site, text, analysis]) =>
    withRepeats(collector.scores(), site, text, { ...analysis, notices: [] }).sentences.map(
      ({ score }) => score,
    ),
  );
}

describe('the evidence of repeats', () => {
  const page = (i: number, line: string, score: number, site?: string): Page => ({
    site,
    lines: [
      [`Story ${i}`, 0.01],
      [line, score],
    ],
  });
  const seconds = (pages: Page[]) => revised(pages).map((scores) => scores[1]);

  it('flags every copy of a footer that two of ten pages show to be noise', () => {
    const scores = seconds(range(10).map((i) => page(i, 'Footer', i < 2 ? 0.9 : 0.3)));
    assert.ok(scores.every((score) => score === scores[0] && score > 0.75));
  });

  it('keeps every copy of a licence that one page alone took for noise', () => {
    const scores = seconds(range(10).map((i) => page(i, 'Licence', i === 4 ? 0.9 : 0.05)));
    assert.ok(scores.every((score) => score === scores[0] && score < 0.5));
  });

  it('spares a name that is content in a page whose menu has it too', () => {
    const pages = range(5).map((i) => page(i, 'Kettles', 0.9));
    pages[0].lines.push(['Kettles', 0.05]);
    assert.deepEqual(revised(pages)[0], [0.01, 0.9, 0.05]);
  });

  it('gives the same score to the copies that it did not sample', () => {
    const scores = seconds(range(60).map((i) => page(i, 'Footer', i < 10 ? 0.9 : 0.3)));
    assert.equal(new Set(scores).size, 1);
  });

  it('counts neither a duplicate row, nor a refrain, nor another site', () => {
    const own = (i: number) => (i === 0 ? 0.9 : 0.1);
    const expected = range(5).map(own);
    assert.deepEqual(seconds(range(5).map((i) => page(0, 'Line', own(i)))), expected);
    assert.deepEqual(seconds(range(5).map((i) => page(i, 'Line', own(i), `site ${i}`))), expected);
    assert.deepEqual(revised([{ lines: range(5).map((i) => ['Refrain', own(i)]) }]), [expected]);
  });
});
