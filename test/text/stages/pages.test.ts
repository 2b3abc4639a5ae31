import fc from 'fast-check';
import assert from 'node:assert/strict';
import { toSource } from '../../../src/text/document';
import { parseDocument } from '../../../src/text/formats';
import { removeSpans } from '../../../src/text/removal';
import { splitSentences } from '../../../src/text/sentences';
import type { ProseFormat, Span } from '../../../src/text/span';
import { findPageFurniture } from '../../../src/text/stages/pages';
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

function noiseIn(text: string, format: ProseFormat): Span[] {
  return findPageFurniture(text, format)?.noise ?? [];
}

/** What is marked goes, however lines end, and nothing more goes the second time. */
function check(marked: string, format: ProseFormat = 'text'): void {
  for (const variant of [marked, `\ufeff${marked.replaceAll('\n', '\r\n')}`]) {
    const text = variant.replace(/[⟦⟧]/g, '');
    const found = noiseIn(text, format);
    const remarked = found.reduceRight(
      (result, { start, end }) =>
        `${result.slice(0, start)}⟦${result.slice(start, end)}⟧${result.slice(end)}`,
      text,
    );
    assert.equal(remarked, variant);
    assert.deepEqual(noiseIn(removeSpans(text, found, format), format), []);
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

  describe('content that counts up with the pages', () => {
    const form = (page: number): string =>
      `Customer: ${TREES[page]}\n\nPaid: ${(page * 37) % 50} pounds`;
    for (const line of [
      'Take # tablets a day.',
      'Glazed bowls, set of #',
      'Week #',
      'Invoice 104#',
      `Invoice${WIDE}104#`,
      `Quantity:${WIDE}#`,
      `Room no.\t#`,
      'Read page # aloud',
      'Homework: page #',
      'Page # has the answers',
      'Turn to page #.',
      '191#',
      'Score:\n\n#',
      'Exercise # ______',
    ]) {
      it(`keeps ${JSON.stringify(line)} at either edge, in prose and on forms`, () => {
        for (const body of [whole, form]) {
          const own = (number: number): string => line.replace('#', String(number));
          check(paged(6, (page, number) => `${body(page)}\n\n${own(number)}`));
          check(paged(6, (page, number) => `${own(number)}\n\n${body(page)}`));
        }
      });
    }
    checkAll({
      "keeps a day plan's heading, set wide": paged(
        6,
        (page, number) => `Day${WIDE}${number}\n\n${form(page)}`,
      ),
      'keeps it with no layout': paged(6, (page, number) => `Day\n\n${number}\n\n${form(page)}`),
      "keeps a form's last field": paged(
        6,
        (page, number) => `${form(page)}\n\nTree${WIDE}${TREES[page]}\nCrates${WIDE}${number}`,
      ),
      "keeps a ticket's number": paged(6, (page, number) => `${form(page)}\n\n${100 + number}`),
      "keeps each form's title, and its last instruction or field": paged(
        8,
        (page) => `Prescription\n\n${form(page)}\n\nRefills: none\n\nTake with food.`,
      ),
      "keeps each entry's greeting": paged(6, (page) => `Dear diary,\n\n${whole(page)}`),
      'keeps a field that is left blank': paged(6, (page) => `${whole(page)}\n\nSigned ________`),
      'keeps the days of a diary in small letters': paged(
        6,
        (page, number) =>
          `Day ${number}\n\nwalked up to the ${TREES[page]} wood and back before the rain came`,
      ),
      'finds the page number beside such a line': paged(
        6,
        (page, number) => `${form(page)}\n\nTake ${number} tablets a day.\n\n⟦${number}⟧`,
      ),
      "finds the number in a slide's foot": paged(
        6,
        (page, number) =>
          `Week ${number}\n\n• Prune the ${TREES[page]}\n\n⟦Orchard Society${WIDE}${number}⟧`,
      ),
      "finds a journal's high numbers, which cut sentences": paged(
        4,
        (page, number) => `${cut(page)}\n\n⟦${1040 + number}⟧`,
      ),
    });
  });

  describe('converted to Markdown', () => {
    const full = (page: number): string =>
      [cut(page), whole(page), cut(page)].join(' ').replaceAll('\n', ' ');
    const joined = (between: string, write: (page: number, number: number) => string): string =>
      Array.from({ length: 6 }, (_, page) => write(page, page + 1)).join(
        between ? `\n\n${between}\n\n` : '\n\n',
      );
    const checkMarkdown = (cases: Record<string, string>): void => {
      for (const [name, marked] of Object.entries(cases)) it(name, () => check(marked, 'markdown'));
    };
    const headed = (head: string, page: number): string =>
      page === 0 ? '# Orchard Survey' : `⟦${head}⟧`;

    for (const mark of [
      `{2}${'-'.repeat(48)}`,
      '--- end of page=2 ---',
      '<!-- page break -->',
      '-----',
    ]) {
      it(`finds heads and numbers, and keeps the mark "${mark}"`, () =>
        check(
          joined(
            mark,
            (page, number) =>
              `${headed('_Orchard Survey_', page)}\n\n${whole(page)}\n\n⟦**${number}**⟧`,
          ),
          'markdown',
        ));
    }
    checkMarkdown({
      'finds a foot and a number where one sentence is cut': joined(
        '',
        (page, number) =>
          `${page === 2 || page === 3 ? cut(page) : whole(page)}\n\n⟦Orchard Survey, draft B⟧\n\n⟦${number}⟧`,
      ),
      'finds a head with no number, however it is marked': joined(
        '',
        (page) =>
          `${headed(page % 2 ? '## Orchard Survey' : '**Orchard Survey**', page)}\n\n${full(page)}`,
      ),
      "finds heads that hold the number and the chapter's name": joined(
        '',
        (page, number) =>
          `${headed(`Chapter ${page < 3 ? '1: Soil' : '2: Frost'} ${number}`, page)}\n\n${full(page)}`,
      ),
      "keeps a table's header that each page repeats": joined(
        '<!-- page break -->',
        (page, number) => `| Tree |\n| - |\n| ${TREES[page]} |\n\n${whole(page)}\n\n⟦${number}⟧`,
      ),
      'keeps a heading that opens every page': joined(
        '<!-- page break -->',
        (page, number) => `## Field notes\n\n${whole(page)}\n\n⟦${number}⟧`,
      ),
      "keeps a writer's sections, parted by rules": joined(
        '---',
        (page, number) => `${number}\n\n${whole(page)}\n\nBack to the top`,
      ),
      "keeps a writer's slides": joined(
        '---',
        (page, number) => `## Week ${number}\n\n- Prune the ${TREES[page]}\n\nOrchard Society`,
      ),
      'keeps headings that recur between whole paragraphs': joined(
        '',
        (page, number) =>
          `## Plot ${number}\n\n${whole(page).repeat(3)}\n\n**Work done**\n\n${whole(page + 1)}`,
      ),
      'keeps footnotes that cut sentences': joined(
        '',
        (page, number) => `${full(page)}\n\n${number} Lee, The ${TREES[page]} book`,
      ),
      'keeps a speaker who breaks in': joined(
        '',
        (page) => `${full(page).repeat([1, 4, 1, 9, 2, 1][page])}\n\n**Ann Lee**`,
      ),
      'keeps pages that are shown as code': `~~~\n${joined('', (page, number) => `${cut(page)}\n\nPage ${number} of 6`)}\n~~~`,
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
      "keeps a chart's label that equals its page's number": paged(7, (page, number) =>
        page === 3
          ? `${cut(page)}\n\nYield\n\n4\n\nRows\n\n${cut(9)}\n\n4`
          : `${cut(page)}\n\n⟦${number}⟧`,
      ).replaceAll('\f', '\n'),
      'keeps the numbers of sections': joined((page, number) => `${number}\n\n${whole(page)}`),
      "keeps a picture book's script": joined((page, number) => `Page ${number}\n\n${whole(page)}`),
    });
  });

  describe('the text that is scored', () => {
    const text = paged(
      3,
      (page, number) => `${page === 0 ? '' : 'Orchard Survey\n\n\n'}${cut(page)}\n\n\n   ${number}`,
    );
    const prose = parseDocument(text, 'text', { findsPatterns: true });
    const cleaned = removeSpans(text, prose.noise, 'text');

    it('holds a sentence whole that a page break cut, and gives it back in pieces', () => {
      for (const each of [text, cleaned]) {
        const scored = parseDocument(each, 'text', { findsPatterns: true });
        const sentence = splitSentences(scored.text, 'text').find(({ source }) =>
          source.startsWith('Whatever'),
        )!;
        assert.deepEqual(
          toSource(scored, sentence).map(({ start, end }) => each.slice(start, end)),
          [cut(0).split('\n').at(-1), cut(1).split('\n')[0]],
        );
      }
    });

    it('is the same after cleaning, which keeps the form feeds', () => {
      assert.equal(cleaned, `${[0, 1, 2].map(cut).join('\n\n\n\f')}\n\n\n\f`);
      const again = parseDocument(cleaned, 'text', { findsPatterns: true });
      assert.equal(again.text, prose.text);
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
      let withNoise = 0;
      const property = fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (lines) => {
        const document = lines.join('\n');
        const { noise, text: scored } = parseDocument(document, 'text', { findsPatterns: true });
        if (noise.length > 0) withNoise++;
        assert.equal(
          scored.replace(/\s/g, ''),
          removeSpans(document, noise, 'text').replace(/\s/g, ''),
        );
      });
      fc.assert(property, { seed: 7, numRuns: 300 });
      assert.ok(withNoise >= 10, `only ${withNoise} of 300 had noise`);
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

    // Known wrong: in printed text the model takes a short menu for a table's cells.
    it("strips a short printed web page's menu, and keeps its prose", () => {
      const input = `${JUNK}\n\n${PROSE}\n\f`;
      assert.equal(clean(input), `${PROSE}\n\f`);
    });
  });
});

describe("a page's last line", () => {
  it('stays if its number rises and falls', () =>
    check(paged(5, (page) => `${whole(page)}\n\n[${[10, 6, 6, 6, 10][page]} marks]`)));
});
