import assert from 'node:assert/strict';
import { Prose } from '../../../src/text/prose';
import { PROSE } from '../../support/cli';

const scored = (text) => new Prose(text, 'text', true).text;
const ENTRIES = [
  'Orrin A, Saltby B (1998) Silt in tidal mill ponds. Journal of Weirs 4: 11-30.',
  'Tansy C. An undated pamphlet on eels.',
  'Wend D, Fleet E (2004) How a pit wheel wears, and how its teeth are',
  'cut. Harbour Press.',
].join('\n');

describe('a list of references', () => {
  for (const heading of ['References', '## 7. Bibliography', '**Works cited**']) {
    it(`is not scored under "${heading}", though the footer after it is`, () => {
      const footer = '\n\nShare this\n© 2026 Example Media Ltd. All rights reserved.';
      const text = `${PROSE}\n\n${heading}\n\n${ENTRIES}${footer}`;
      assert.equal(scored(text), `${PROSE}\n\n${footer}`);
      assert.equal(scored(text.replaceAll('\n', '\r\n')), scored(text).replaceAll('\n', '\r\n'));
    });
  }

  it("is not a menu's item of that name", () => {
    const menu = 'Guides\nReference\nBlog\nNews 2026\nPricing\nSign in\n';
    assert.equal(scored(menu), menu);
  });
});
