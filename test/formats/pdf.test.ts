import assert from 'node:assert/strict';
import { readPdf } from '../../src/formats/documents/pdf/reader';
import { type Drawn, makePdf } from '../support/sources';

const read = (pages: Drawn[][], options?: object) => readPdf(makePdf(pages, options), 'a.pdf');
const column = (x: number, y: number, lines: string[]) =>
  lines.map((line, i): Drawn => [line, x, y + 12 * i]);

describe('a PDF', () => {
  it('gives lines, paragraphs and pages, a column at a time', async () => {
    const first = [
      ...column(50, 200, ['The gates opened', 'at dawn.']),
      ...column(50, 236, ['Three barges went']),
      ...column(320, 200, ['through the lock.']),
    ];
    const { text, notices } = await read([first, column(50, 200, ['They tied up.'])]);
    assert.equal(
      text,
      'The gates opened\nat dawn.\n\nThree barges went\nthrough the lock.\n\fThey tied up.\n\f',
    );
    assert.deepEqual(notices, []);
  });

  it('is read the same when its pages are shown sideways', async () => {
    for (const rotate of [90, 180, 270]) {
      const { text } = await read([column(50, 200, ['The gates opened', 'at dawn.'])], { rotate });
      assert.equal(text, 'The gates opened\nat dawn.\n\f');
    }
  });

  it('has its head and foot at the ends of the page, whenever they were drawn', async () => {
    const { text } = await read([
      [
        ['7', 300, 770],
        ['Lock report', 50, 30],
        ['The gates opened.', 50, 200],
      ],
    ]);
    assert.equal(text, 'Lock report\n\nThe gates opened.\n\n7\n\f');
  });

  it('keeps a power apart from its number', async () => {
    const { text } = await read([
      [
        ['10', 50, 200],
        ['3', 61.2, 196, 7],
        [' litres', 65.2, 200],
      ],
    ]);
    assert.equal(text, '10^3 litres\n\f');
  });

  it('joins a cut word only if it is whole elsewhere', async () => {
    const { text } = await read([
      column(50, 200, ['A barge met a bar-', 'ge, by a well-', 'known lock.']),
    ]);
    assert.equal(text, 'A barge met a barge,\nby a well-\nknown lock.\n\f');
  });

  it('believes only the properties that its text bears out', async () => {
    const info = '/Title (Low water) /Author (Office User)';
    assert.deepEqual((await read([[['Low water', 50, 200]]], { info })).metadata, {
      title: 'Low water',
    });
  });

  it('has the author and the date of its byline', async () => {
    const { metadata } = await read([[['By Ada Marsh, 3 May 2024', 50, 200]]]);
    assert.deepEqual(metadata, { author: 'Ada Marsh', published: '2024-05-03' });
  });

  it('says which pages have no text, and is refused if none has', async () => {
    const { notices } = await read([[['Words.', 50, 200]], []]);
    assert.match(notices[0].message, /^Page 2 of 2 has no text/);
    await assert.rejects(read([[], []]), /a\.pdf has no text, so it may be a scan.*OCR/);
  });

  it('is refused if a font would lose its text', async () => {
    const system = '/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>';
    const descendant = `<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Mincho ${system} /FontDescriptor << /Type /FontDescriptor /FontName /Mincho /Flags 4 >> >>`;
    const font = `<< /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /90ms-RKSJ-H /DescendantFonts [${descendant}] >>`;
    await assert.rejects(read([[['\x82\xa0', 50, 200]]], { font }), /90ms-RKSJ-H.*pdftotext/);
  });

  it('is refused if it is damaged, empty or something else', async () => {
    for (const bytes of [makePdf([[]]).subarray(0, 60), Buffer.alloc(0), Buffer.from('<p>Hello')])
      await assert.rejects(
        readPdf(bytes, 'a.pdf'),
        /^UserError: a\.pdf is not a PDF, or is damaged/,
      );
  });
});
