import fc from 'fast-check';
import assert from 'node:assert/strict';
import { articleStart } from '../../../src/editor/features/articleStart';
import { foldsWithin, type LineRange } from '../../../src/editor/features/foldRanges';
import { blocksOf, nameOfBlock, sureBlocks } from '../../../src/editor/features/noiseBlocks';
import { plainWords } from '../../../src/editor/features/plainWords';
import type { ScanView } from '../../../src/editor/scanning/scanView';

/** Each line is a sentence. One that starts with a category and a colon is a finding, and a fence is not scored. */
function viewOf(...lines: string[]): ScanView {
  const text = lines.join('\n');
  const sentences = Array.from(text.matchAll(/^(?:(\w+): )?[^`\n].*/gm), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    kind: 'boilerplate',
    category: match[1],
  }));
  return {
    text,
    analysis: { method: 'context', sentences },
    findings: sentences.filter(({ category }) => category),
    content: { textOf: (_, { start, end }) => text.slice(start, end) },
  } as unknown as ScanView;
}

describe('blocks of noise', () => {
  const names = (view: ScanView) => blocksOf(view).map((block) => nameOfBlock(view, block));

  it('join neighbours, and are named for what they mostly hold', () => {
    const menu = ['interface: Home', '', 'interface: News', 'interface: Sport', 'interface: Shop'];
    const footer = ['teaser: One', 'teaser: Two', 'legal: Terms'];
    assert.deepEqual(names(viewOf(...menu, 'ad: Buy', 'Prose.', 'ad: Buy', 'More.', ...footer)), [
      'Menu, 5 lines',
      'Advert',
      'Teasers and legal notice, 3 lines',
    ]);
  });

  it('never reach across text that was not scored', () => {
    assert.deepEqual(names(viewOf('ad: Buy', '`code`', 'ad: Buy')), ['Advert', 'Advert']);
  });
});

describe('the findings that a save may strip', () => {
  /** Each line that starts with a digit is a finding, with that many tenths as its score. */
  const sureOf = (text: string, isDropped?: true, threshold = 0) => {
    const sentences = Array.from(text.matchAll(/^(\d).*/gm), ({ 0: line, 1: tenths, index }) => ({
      start: index,
      end: index + line.length,
      text: line,
      score: Number(tenths) / 10,
      isDropped,
    }));
    const findings = sentences.filter(({ score }) => score >= threshold);
    const analysis = { sentences, presets: { aggressive: 0.5, cautious: 0.9 } };
    const view = { ...viewOf(text), findings, analysis };
    return sureBlocks(view as ScanView).flatMap((block) => block.findings.map((each) => each.text));
  };

  it('leave out a list with one doubtful line, but not the menu below it', () => {
    for (const lineBreak of ['\n', '\r\n']) {
      const lines = ['9 Sign up', '8 Call Sam', '9 Read more', ' ', '9 Home', '9 News'];
      assert.deepEqual(sureOf(lines.join(lineBreak)), ['9 Home', '9 News']);
    }
  });

  it('leave out that list also where the threshold leaves its doubtful line unmarked', () => {
    assert.deepEqual(sureOf('9 Sign up\n8 Call Sam\n9 Read more\n\n9 Home', undefined, 0.9), [
      '9 Home',
    ]);
  });

  it('do not depend on a doubtful finding beyond some content', () => {
    assert.deepEqual(sureOf('9 Home\nProse.\n8 Read more'), ['9 Home']);
  });

  it('include what a rule or a verdict names, at any score', () => {
    assert.deepEqual(sureOf('1 Advert', true), ['1 Advert']);
  });
});

describe('the start of the article', () => {
  const BODY = 'The lamp burned paraffin for a century, and the keepers wound it every two hours.';
  const startOf = (view: ScanView) => view.text.slice(articleStart(view)).split('\n')[0];

  it('lies past what is left of a menu', () => {
    assert.equal(
      startOf(viewOf('ad: Buy', 'Weather', 'ad: Buy', BODY, 'ad: Buy', BODY + BODY)),
      BODY,
    );
  });

  it('is the title, even when noise parts it from the text', () => {
    assert.equal(
      startOf(viewOf('Weather', 'ad: Buy', '# Lamps', 'appeal: Share', BODY)),
      '# Lamps',
    );
  });

  it('is missing when all is noise', () => {
    assert.equal(articleStart(viewOf('ad: Buy')), undefined);
  });
});

describe('the folds of a block', () => {
  const range = (start: number, end: number) => ({ start, end });

  it('part where a section ends, and before one that goes on past the block', () => {
    const sections = [range(0, 8), range(10, 13), range(15, 18), range(20, 40)];
    assert.deepEqual(foldsWithin(range(5, 24), sections), [
      range(5, 8),
      range(9, 19),
      range(21, 24),
    ]);
  });

  it('stay in the block, and never cross or replace an existing range', () => {
    const nests = (a: LineRange, b: LineRange) =>
      a.end < b.start ||
      b.end < a.start ||
      (a.start === b.start ? a.end === b.end : a.start < b.start ? a.end >= b.end : b.end >= a.end);
    const ranges = fc
      .tuple(fc.nat(30), fc.nat(20))
      .map(([start, n]) => range(start, start + n + 1));
    let checked = 0;
    fc.assert(
      fc.property(ranges, fc.array(ranges), (block, candidates) => {
        const existing: LineRange[] = [];
        for (const each of candidates)
          if (existing.every((other) => nests(each, other))) existing.push(each);
        for (const fold of foldsWithin(block, existing)) {
          assert.ok(block.start <= fold.start && fold.start < fold.end && fold.end <= block.end);
          assert.ok(existing.every((other) => nests(fold, other)));
          checked++;
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
    assert.ok(checked > 0);
  });
});

describe("a finding's plain words", () => {
  for (const [source, words] of [
    ['- [Home](/ "Start") | [**News**][n]', 'Home | News'],
    ['## Read `more` \\[now\\] &amp; later', 'Read more [now] & later'],
    ['[![](a.png)\n\n### A headline\n\n](/story)', '(image) A headline'],
    ['![A lamp](a.png) See <https://example.com> [1]', 'A lamp See https://example.com [1]'],
    ['[](/home)', '[](/home)'],
  ]) {
    it(`are "${words}"`, () => assert.equal(plainWords(source), words));
  }
});
