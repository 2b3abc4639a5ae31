import fc from 'fast-check';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import assert from 'node:assert/strict';
import { convertHtml } from '../../../src/formats/documents/html/convert';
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

describe('the skipping tokenizer', () => {
  it("reports what the library's own does, also for broken and cut-off tags", () => {
    const pages = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' });
    const property = fc.property(pages, (pieces) => {
      const html = pieces.join('');
      assert.deepEqual(
        eventsOf(html, (to) => new SkippingTokenizer(to, false)),
        eventsOf(html, (to) => new Tokenizer({ decodeEntities: false }, to)),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('attributes', () => {
  it('leaves out JSON for scripts, unless it describes an image', () => {
    const json = '{&quot;src&quot;:&quot;b.jpg&quot;}';
    const { text } = convertHtml(`<p>See <img data-image="${json}" src="/a.png" alt="${json}">`);
    assert.equal(text, 'See ![{"src":"b.jpg"}](/a.png)\n');
  });
});
