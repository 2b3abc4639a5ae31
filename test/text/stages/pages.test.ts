import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Prose } from '../../../src/text/prose';
import { removeSpans } from '../../../src/text/removal';
import { splitSentences } from '../../../src/text/sentences';
import type { Span } from '../../../src/text/span';
import { readPages } from '../../../src/text/stages/pages';
import { JUNK, PROSE, runCli, useFolder } from '../../support/cli';

const TREES = 'ash beech cedar damson elm fig hazel larch maple oak pear quince'.split(' ');

/** A page's worth of wrapped prose, of which no line is on another page. */
function whole(page: number): string {
  const tree = TREES[page];
  return [
    `The ${tree} trees on the north slope were pruned late in the winter, and`,
    `the cut ${tree} wood was stacked beside the gate to dry for a year.`,
    `Nobody had expected the ${tree} to crop so well after such a wet spring,`,
    `but by autumn every basket on the farm was full of ${tree} cuttings.`,
  ].join('\n');
}

/** The same, but it begins and ends in the middle of a sentence. */
function cut(page: number): string {
  const tree = TREES[page];
  return [
    `carried down to the barn where the ${tree} logs are kept for burning.`,
    whole(page),
    `Whatever the pickers had left under the ${tree} was raked together and`,
  ].join('\n');
}

function paged(count: number, write: (page: number, number: number) => string): string {
  return Array.from({ length: count }, (_, page) => `${write(page, page + 1)}\n\f`).join('');
}

function numberLines(text: string, write: (line: string, i: number) => string): string {
  return text.split('\n').map(write).join('\n');
}

function noiseIn(text: string): Span[] {
  return readPages(text, 'text')?.noise ?? [];
}

/** What is marked goes, however lines end, and nothing more goes the second time. */
function check(marked: string): void {
  for (const variant of [marked, `\ufeff${marked.replaceAll('\n', '\r\n')}`]) {
    const text = variant.replace(/[⟦⟧]/g, '');
    const found = noiseIn(text);
    const remarked = found.reduceRight(
      (result, { start, end }) =>
        `${result.slice(0, start)}⟦${result.slice(start, end)}⟧${result.slice(end)}`,
      text,
    );
    assert.equal(remarked, variant);
    assert.deepEqual(noiseIn(removeSpans(text, found, 'text')), []);
  }
}

function checkAll(cases: Record<string, string>): void {
  for (const [name, marked] of Object.entries(cases)) it(name, () => check(marked));
}

const WIDE = ' '.repeat(30);

describe('text from PDFs', () => {
  describe('page numbers', () => {
    for (const form of [
      '#',
      '- # -',
      'Page # of 12',
      '# / 12',
      '[Page #]',
      '# | Page',
      'B-#',
      'Seite # von 12',
    ]) {
      it(`finds "${form}" at the foot and at the head`, () => {
        const label = (number: number): string => `⟦${form.replace('#', String(number + 4))}⟧`;
        check(paged(3, (page, number) => `${whole(page)}\n\n   ${label(number)}`));
        check(paged(3, (page, number) => `${label(number)}\n\n${whole(page)}`));
      });
    }
    checkAll({
      'follows roman numbers into arabic ones': paged(
        6,
        (page) => `${whole(page)}\n\n⟦${['i', 'ii', 'iii', 1, 2, 3][page]}⟧`,
      ),
      'counts an empty page': paged(5, (page, number) =>
        page === 2 ? '' : `${whole(page)}\n\n⟦${number}⟧`,
      ),
      'finds the only number of two pages': `${whole(0)}\n\f${whole(1)}\n\n⟦2⟧\n\f`,
      'finds a number that reading by columns left in the middle': paged(5, (page, number) =>
        page === 2 ? `${cut(8)}\n\n⟦${number}⟧\n\n${cut(page)}` : `${whole(page)}\n\n⟦${number}⟧`,
      ),
      "keeps a chapter's number that equals its page's": paged(
        5,
        (page, number) => `${page === 2 ? '3\n\nGrafting\n\n' : ''}${whole(page)}\n\n⟦${number}⟧`,
      ),
      "finds a blank page's notice and a printer's slug": paged(4, (page, number) => {
        const body = page === 1 ? '⟦This page is intentionally left blank.⟧' : whole(page);
        return `${body}\n\n${page === 3 ? '⟦orchard_v2.indd 4     03/05/2021 14:07⟧\n' : ''}⟦${number}⟧`;
      }),
      "finds a copyright line in the place of the first page's number": paged(
        4,
        (page, number) =>
          `${whole(page)}\n\n⟦${page === 0 ? '© 2021 The Orchard Society' : number}⟧`,
      ),
    });
  });

  describe('running heads and feet', () => {
    const chapters = ['Soil', 'Soil', 'Soil', 'Soil', 'Frost', 'Frost', 'Bees', 'Bees', 'Bees'];
    const book = (write: (name: string, number: number, body: string) => string): string =>
      paged(9, (page, number) =>
        chapters[page] === chapters[page - 1]
          ? write(chapters[page], number, cut(page))
          : `${chapters[page]}\n\n${whole(page)}\n\n⟦${number}⟧`,
      );
    checkAll({
      'keeps the title that the heads repeat': paged(
        4,
        (page) =>
          `${page === 0 ? 'Orchard Survey' : '⟦Orchard Survey⟧'}\n\n${whole(page)}\n\n⟦For members only⟧`,
      ),
      'finds heads that differ on odd and even pages': paged(7, (page, number) => {
        const head =
          page % 2 ? `⟦${number}${WIDE}The Growers⟧` : `⟦Orchard Survey${WIDE}${number}⟧`;
        return `${page === 0 ? 'Orchard Survey' : head}\n\n${whole(page)}`;
      }),
      'finds them with no layout and no blank lines': paged(7, (page, number) => {
        const head = page % 2 ? `⟦${number} The Growers⟧` : `⟦Orchard Survey ${number}⟧`;
        return `${page === 0 ? '1 Orchard Survey' : head}\n${whole(page)}`;
      }),
      'finds a head of several lines': paged(
        4,
        (page, number) =>
          `${page === 0 ? '' : `⟦Orchard Survey⟧\n⟦Second draft⟧\n\n⟦${number}⟧\n\n`}${cut(page)}`,
      ),
      'finds a foot in which a stamp counts up': paged(
        5,
        (page, number) => `${whole(page)}\n\n⟦Produced in confidence ORCH00041${number}⟧`,
      ),
      "follows the chapter on the number's line": book(
        (name, number, body) => `⟦${name}${WIDE}${number}⟧\n\n${body}`,
      ),
      'follows the chapter on a line of its own': book(
        (name, number, body) => `⟦${name}⟧\n\n⟦${number}⟧\n\n${body}`,
      ),
      'follows the chapter with the number at the foot': book(
        (name, number, body) => `⟦${name}⟧\n\n${body}\n\n⟦${number}⟧`,
      ),
    });
  });

  describe('what only looks like furniture', () => {
    const withFoot = (write: (page: number, number: number) => string): string =>
      paged(5, (page, number) => `${write(page, number)}\n\n⟦Page ${number}⟧`);
    checkAll({
      'numbered headings': withFoot((page, number) => `Question ${number}\n\n${whole(page)}`),
      'chapters of one page': withFoot(
        (page, number) => `${number}   On the ${TREES[page]}\n\n${whole(page)}`,
      ),
      footnotes: withFoot(
        (page, number) => `${cut(page)}\n\n${number} Ibid., p. ${40 + 3 * page}.`,
      ),
      'equation numbers': withFoot(
        (page, number) => `${whole(page)}\n\ny = ${number}x\n\n(${number})`,
      ),
      captions: withFoot((page, number) => `${whole(page)}\n\nFigure ${number}: Yield by year`),
      "slides' repeated titles": withFoot(
        (page) => `Results\n\n• More ${TREES[page]}\n• Less ${TREES[page + 5]}`,
      ),
      "a table's repeated header": paged(
        8,
        (page) =>
          `Tree      Rows      Yield\n\n${TREES[page]}      ${page + 1}      40\n${TREES[page + 1]}      7      ${page + 1}`,
      ),
      'the same with no layout': paged(
        8,
        (page) => `Tree\n\nRows\n\nYield\n\n${TREES[page]}\n\n${page * 7}\n\n${page * 13}`,
      ),
      contents: withFoot(
        (page, number) =>
          `The ${TREES[page]} . . . . . . . . ${number}\nIts pests . . . . . . . . ${number + 1}`,
      ),
      'a label that ends several pages': withFoot((page) => `${whole(page)}\n\nReturns:`),
      'source code with form feeds': paged(
        6,
        (page) => `/* Helpers.  */\n\nint ${TREES[page]} (void)\n{\n  return ${page};\n}\n\n#endif`,
      ),
    });
  });

  describe('line numbers', () => {
    const long = (page: number): string => [0, 1, 2, 3].map((i) => cut(4 * page + i)).join('\n');
    const manuscript = (write: (line: string, number: number) => string): string =>
      paged(3, (page) => numberLines(long(page), (line, i) => write(line, 24 * page + i + 1)));
    const pad = (number: number): string => ' '.repeat(3 - String(number).length);
    checkAll({
      'on the left': manuscript((line, number) => `${pad(number)}⟦${number}⟧   ${line}`),
      'on the right': manuscript((line, number) => `${line.padEnd(85)}⟦${number}⟧`),
      'on every fifth line': manuscript((line, number) =>
        number % 5 ? `      ${line}` : `${pad(number)}⟦${number}⟧   ${line}`,
      ),
      'between the lines': manuscript((line, number) => `⟦${number}⟧\n\n${line}\n`),
      'in a block before the text': paged(
        3,
        (page) => `${numberLines(long(page), (_, i) => `⟦${i + 1}⟧`)}\n\n${long(page)}`,
      ),
      'in a transcript of short answers': paged(3, (page) =>
        numberLines(
          long(page),
          (_, i) =>
            `${pad(i + 1)}⟦${i + 1}⟧   ${i % 2 ? `A.  About ${24 * page + i}.` : `Q.  And in plot ${24 * page + i}?`}`,
        ),
      ),
      'with no form feed': numberLines(
        `${whole(0)}\n${whole(1)}`,
        (line, i) => `⟦${i + 70}⟧\n${line}`,
      ),
      'where names open the lines': numberLines(
        `${whole(0)}\n${whole(1)}`.replaceAll('\nthe cut', '\nSussex'),
        (line, i) => `⟦${i + 70}⟧\n${line}`,
      ),
      'but not the rows of a table': manuscript(
        (line, number) => `${number}   ${line.split(' ')[4]}   ${number * 37}`,
      ),
      'nor a list': manuscript(
        (_, number) => `${number}  Water the trees in row ${number * 3} before the sun is up.`,
      ),
      'nor a listing': manuscript(
        (_, number) => `${number}  total = add(total, weight of the crop in row ${number * 3});`,
      ),
      "nor a chart's axis": paged(
        3,
        (page) => `${cut(page)}\n\n5\n10\n15\n20\n25\n\n${long(2 - page)}`,
      ),
    });
  });

  describe('with no form feeds', () => {
    const joined = (write: (page: number, number: number) => string): string =>
      paged(5, write).replaceAll('\f', '\n');
    checkAll({
      'finds pages that name themselves': joined(
        (page, number) =>
          `${page === 0 ? 'Orchard Survey' : '⟦Orchard Survey⟧'}\n\n${whole(page)}\n\n⟦Page ${number} of 5⟧`,
      ),
      'finds bare numbers that cut sentences': joined(
        (page, number) => `${cut(page)}\n\n⟦${number}⟧`,
      ),
      'keeps the numbers of sections': joined((page, number) => `${number}\n\n${whole(page)}`),
      "keeps a picture book's script": joined((page, number) => `Page ${number}\n\n${whole(page)}`),
    });

    it('is no more cautious than a second cleaning could be', () => {
      assert.equal(
        readPages(
          joined((page, number) => `${cut(page)}\n\n${number}`),
          'text',
        )?.caution,
        0,
      );
    });
  });

  describe('the text that is scored', () => {
    const text = paged(
      3,
      (page, number) => `${page === 0 ? '' : 'Orchard Survey\n\n\n'}${cut(page)}\n\n\n   ${number}`,
    );
    const prose = new Prose(text, 'text', true);
    const cleaned = removeSpans(text, prose.noise, 'text');

    it('holds a sentence whole that a page break cut, and gives it back in pieces', () => {
      for (const each of [text, cleaned]) {
        const scored = new Prose(each, 'text', true);
        const sentence = splitSentences(scored.text, 'text').find(({ source }) =>
          source.startsWith('Whatever'),
        )!;
        assert.deepEqual(
          scored.toDocument(sentence).map(({ start, end }) => each.slice(start, end)),
          [cut(0).split('\n').at(-1), cut(1).split('\n')[0]],
        );
      }
    });

    it('is the same after cleaning, which keeps the form feeds', () => {
      assert.equal(cleaned, `${[0, 1, 2].map(cut).join('\n\n\n\f')}\n\n\n\f`);
      const again = new Prose(cleaned, 'text', true);
      assert.deepEqual([again.text, again.caution], [prose.text, prose.caution]);
    });

    it('loses nothing but the noise, whatever the pages hold', () => {
      const line = fc.constantFrom(
        '',
        '\f',
        '\f',
        '1',
        '2',
        '3',
        'ii',
        'Page 2',
        'Survey',
        `Survey${WIDE}3`,
        ...cut(0).split('\n'),
      );
      const property = fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (lines) => {
        const document = lines.join('\n');
        const { noise, text: scored } = new Prose(document, 'text', true);
        assert.equal(
          scored.replace(/\s/g, ''),
          removeSpans(document, noise, 'text').replace(/\s/g, ''),
        );
      });
      fc.assert(property, { seed: 7, numRuns: 300 });
    });
  });

  describe('on the command line', () => {
    const inFolder = useFolder();
    const clean = (input: string): string => runCli(['clean', '-'], inFolder(), { input }).stdout;

    it("removes the furniture, and keeps a table's cells", () => {
      const cells = 'Comments\n\nUsage\n\n1 in 5\n\n4 in 5\n\nAddress\n\n[N/A]';
      const body = (page: number): string => (page === 2 ? cells : whole(page));
      const input = paged(3, (page, number) => `${body(page)}\n\nPage ${number} of 3`);
      assert.equal(
        clean(input),
        paged(3, (page) => `${body(page)}\n`),
      );
    });

    it('reads the NULs that stand for the letters of an unmapped font', () => {
      const input = `${whole(0)}\n\n\0R\0U\n\f`;
      assert.equal(clean(input), input);
    });

    it("still removes a printed web page's menu", () => {
      const cleaned = clean(`${JUNK}\n\n${PROSE}\n\f`);
      assert.doesNotMatch(cleaned, /Home|Sign in|Subscribe|Privacy/);
      assert.ok(cleaned.endsWith(`${PROSE}\n\f`));
    });
  });
});

describe("a page's last line", () => {
  it('stays if its number rises and falls', () =>
    check(paged(5, (page) => `${whole(page)}\n\n[${[10, 6, 6, 6, 10][page]} marks]`)));
});
