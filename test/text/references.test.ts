import assert from 'node:assert/strict';
import { findReferences } from '../../src/text/references';
import { PROSE } from '../support/cli';

const listsIn = (text) => findReferences(text).map(({ start, end }) => text.slice(start, end));
const ENTRIES = [
  'Orrin A, Saltby B (1998) Silt in tidal mill ponds. Journal of Weirs 4: 11-30.',
  'Tansy C. An undated pamphlet on eels.',
  'Wend D, Fleet E (2004) How a pit wheel wears, and how its teeth are',
  'cut. Harbour Press.',
].join('\n');

describe('a list of references', () => {
  for (const heading of [
    'References',
    '## 7. Bibliography',
    '**Works cited**',
    'Einzelnachweise',
  ]) {
    it(`is found under "${heading}", without the footer after it`, () => {
      const footer = '\n\nShare this\n© 2026 Example Media Ltd. All rights reserved.';
      const text = `${PROSE}\n\n${heading}\n\n${ENTRIES}${footer}`;
      const list = `${heading}\n\n${ENTRIES}`;
      assert.deepEqual(listsIn(text), [list]);
      assert.deepEqual(listsIn(text.replaceAll('\n', '\r\n')), [list.replaceAll('\n', '\r\n')]);
    });
  }

  it("is not a menu's item of that name", () => {
    const menu = 'Guides\nReference\nBlog\nNews 2026\nPricing\nSign in\n';
    assert.deepEqual(listsIn(menu), []);
  });
});
