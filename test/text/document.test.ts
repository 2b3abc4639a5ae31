import assert from 'node:assert/strict';
import fc from 'fast-check';
import { BlockCache } from '../../src/text/blockCache';
import { createBlock, splitBlock } from '../../src/text/blocks';
import { toSource } from '../../src/text/document';
import { parseDocument, type TextFormat } from '../../src/text/formats';
import { parseBlocks } from '../../src/text/markdown/blocks';
import { parseVerbatim } from '../../src/text/markdown/chunks';
import { plainInline } from '../../src/text/markdown/inline';
import { findInlineMarkup } from '../../src/text/markdown/inlineMarkup';
import { markdownDocument } from './markdown/documents';

describe('a document', () => {
  it('gives each block its kind, its range and the item around it', () => {
    const text = '\ufeff# Tides\r\n\r\n- High\r\n  - At noon. At dusk.\r\n- Low\r\n\r\nThe end.';
    const { blocks } = parseDocument(text, 'markdown');
    assert.deepEqual(
      blocks.map(({ marker, start, end, parent }) => [
        marker,
        text.slice(start, end),
        parent?.content,
      ]),
      [
        ['heading', '# Tides', undefined],
        ['bullet', '- High', undefined],
        ['bullet', '- At noon. At dusk.', 'High'],
        ['bullet', '- Low', undefined],
        ['none', 'The end.', undefined],
      ],
    );
  });

  it('gives a sentence what a reader sees of it, and hashes that alone', () => {
    const text = '**See** [the map](#map) ![A hill](https://a.example/h.png)\n\nSee  the map';
    const [marked, plain] = parseDocument(text, 'markdown').sentences;
    assert.deepEqual(marked.inline, {
      ...plainInline('See the map'),
      linkedLength: 7,
      links: 1,
      images: 1,
      linksWithin: true,
      linksOut: true,
      emphasised: true,
    });
    assert.deepEqual(plain.inline, plainInline('See the map'));
    assert.equal(marked.hash, plain.hash);
  });

  const protectedIn = (text: string, format: TextFormat) => {
    const document = parseDocument(text, format, { findsPatterns: true });
    return document.sentences.flatMap((sentence) => {
      const [{ start, end }] = toSource(document, sentence);
      return sentence.protected ? `${sentence.protected}: ${text.slice(start, end)}` : [];
    });
  };

  it('protects references, and in mail the answer to a quoted question', () => {
    const entry = 'A short history of the northern quay, 1998';
    assert.deepEqual(protectedIn(`It held.\n\nReferences\n\n${entry}`, 'text'), [
      'reference: References',
      `reference: ${entry}`,
    ]);
    const reply = 'Hello.\n\n> What does the footer say?\n\nAll rights reserved.\n\nBye.';
    assert.deepEqual(protectedIn(reply, 'mail'), ['typed: All rights reserved.']);
    assert.deepEqual(protectedIn(reply, 'text'), []);
  });

  it("splits another format's block with that format's renderer", () => {
    const block = createBlock(0, 12, 'It rose *fast*. It fell.', { start: 10, marker: 'bullet' });
    const sentences = splitBlock(block, { render: plainInline });
    assert.deepEqual(
      sentences.map(({ start, end, markerStart, inline }) => [
        start,
        end,
        markerStart,
        inline.text,
      ]),
      [
        [12, 27, 10, 'It rose *fast*.'],
        [28, 36, undefined, 'It fell.'],
      ],
    );
  });
});

describe('parsing after an edit', () => {
  const insertion = fc.oneof(
    markdownDocument.map((text) => text.slice(0, 60)),
    fc.constantFrom('', 'a', '. ', '\n', '\n\n', '# ', '```\n', '\n[1]: /a\n', '\n\nReferences\n'),
    fc.constantFrom('<!-- winnow-disable -->', '<!--', '---\n', '\f', '    '),
  );
  const edit = fc.record({ at: fc.nat(), length: fc.nat(30), insertion });

  it('equals a fresh parse', () => {
    const format = fc.constantFrom<TextFormat>('text', 'markdown');
    const edits = fc.array(edit, { minLength: 1, maxLength: 6 });
    const property = fc.property(markdownDocument, format, edits, (text, format, edits) => {
      const options = { findsPatterns: true, cache: new BlockCache() };
      parseDocument(text, format, options);
      for (const { at, length, insertion } of edits) {
        const start = at % (text.length + 1);
        text = text.slice(0, start) + insertion + text.slice(start + length);
        assert.deepEqual(
          parseDocument(text, format, options),
          parseDocument(text, format, { findsPatterns: true }),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('reads a bracket anew when its definition comes or goes', () => {
    const cache = new BlockCache();
    const shown = (text: string) => parseDocument(text, 'markdown', { cache }).sentences[0].inline;
    assert.deepEqual(
      ['See [it][1].', 'See [it][1].\n\n[1]: /a', 'See [it][1].'].map((text) => shown(text).text),
      ['See [it][1].', 'See it.', 'See [it][1].'],
    );
  });

  it('renders only the block that changed', () => {
    const text = 'The tide [rose](/a). It fell.\n\n- Boats stayed in.\n\nNobody minded.';
    const cache = new BlockCache();
    const before = parseDocument(text, 'markdown', { cache }).sentences;
    const after = parseDocument(text.replace('stayed', 'were kept'), 'markdown', { cache });
    assert.deepEqual(
      after.sentences.map(({ inline }, i) => inline === before[i].inline),
      [true, true, false, true],
    );
  });
});

describe('Markdown in chunks', () => {
  it('has the same code, tables, HTML and definitions as when it is parsed whole', () => {
    const verbatim = (blocks) =>
      blocks
        .filter(({ kind }) => /fence|code|table|html|definition|front/.test(kind))
        .map(({ kind, start, end }) => [kind, start, end]);
    const runOn = fc.constantFrom('', '<!--\n', '<pre>\n', '-->\n\n', '````\n', '---\na: b\n\n');
    const property = fc.property(runOn, markdownDocument, runOn, markdownDocument, (...parts) => {
      const text = parts.join('');
      assert.deepEqual(
        verbatim(parseVerbatim(text, 'markdown')),
        verbatim(parseBlocks(text, 'markdown').blocks),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe('inline markup', () => {
  it('is found with its marks, the outer before the nested', () => {
    const text = 'A ***b** c* [`d` ~~e~~](/f) <i>g \\* &amp; 2 * 3 \\h';
    assert.deepEqual(
      findInlineMarkup(text).map(({ start, end }) => text.slice(start, end)),
      ['***b** c*', '**b**', '[`d` ~~e~~](/f)', '`d`', '~~e~~', '<i>', '\\*', '&amp;'],
    );
  });
});
