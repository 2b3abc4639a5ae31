import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import fc from 'fast-check';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import assert from 'node:assert/strict';
import { convertHtml } from '../../../src/formats/documents/html/convert';
import type { Element, Text } from '../../../src/formats/documents/html/elements';
import { parsePage } from '../../../src/formats/documents/html/parse';
import { SkippingTokenizer } from '../../../src/formats/documents/html/tokenizer';

const PIECES = [
  ...['<a', '<p', '</a', '<title', '</title', '<svg:g', '<scripted', '<!--', '-->', '<', '</', '>'],
  ...[' id="x"', ' data-y="a>b"', " z='1'", ' b="', ' hidden', '"', '=', '/', ' ', '\n', 'w', 'é'],
];

function eventsOf(
  html: string,
  create: (to: TokenizerCallbacks) => Pick<Tokenizer, 'write' | 'end'>,
) {
  const events: unknown[] = [];
  const record = (name: string, ...range: number[]) => {
    const isEmptyValue = name === 'onattribdata' && range[0] === range[1];
    if (name !== 'isInForeignContext' && !isEmptyValue) events.push([name, ...range]);
  };
  const callbacks = new Proxy({}, { get: (_, name: string) => record.bind(undefined, name) });
  const tokenizer = create(callbacks as TokenizerCallbacks);
  tokenizer.write(html);
  tokenizer.end();
  return events;
}

function assertSameEvents(html: string) {
  assert.deepEqual(
    eventsOf(html, (to) => new SkippingTokenizer(to, false)),
    eventsOf(html, (to) => new Tokenizer({ decodeEntities: false }, to)),
  );
}

describe('the skipping tokenizer', () => {
  it("reports what the library's own does for whole tags of every kind", () => {
    const names = 'a B h1 my-tag svg:g title TITLE titles xmp iframe noframes plaintext style';
    const tag = fc.tuple(
      fc.constantFrom('<', '</'),
      fc.constantFrom(...names.split(' ')),
      fc.string({ unit: fc.constantFrom(' a="b"', 'c="<d>"', '\n e', ' f=""', ' = g', '.', ' ') }),
      fc.constantFrom('>', '>text', '/>', '/ >', ''),
    );
    const property = fc.property(fc.array(tag), (tags) => assertSameEvents(tags.flat().join('')));
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  it("reports what the library's own does, also for broken and cut-off tags", () => {
    const pages = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' });
    const property = fc.property(pages, (pieces) => assertSameEvents(pieces.join('')));
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('entities', () => {
  it('are decoded one by one as the library decodes them in a whole text', () => {
    const unit = fc.constantFrom(...'& &amp &not &notin &#38 &#x4 1 in ; = _ - #'.split(' '));
    const property = fc.property(fc.string({ unit }), (written) => {
      const body = parsePage(`<p title="${written}">x${written}`).root.first as Element;
      const { attributes, first } = body.first as Element;
      assert.equal(attributes[1], decodeHTMLAttribute(written));
      assert.equal((first as Text).text, decodeHTML(`x${written}`));
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});

describe('attributes', () => {
  it('leaves out JSON for scripts, unless it describes an image', () => {
    const json = '{&quot;src&quot;:&quot;b.jpg&quot;}';
    const { text } = convertHtml(`<p>See <img data-image="${json}" src="/a.png" alt="${json}">`);
    assert.equal(text, 'See ![{"src":"b.jpg"}](/a.png)\n');
  });
});
