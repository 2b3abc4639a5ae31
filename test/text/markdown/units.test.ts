import assert from 'node:assert/strict';
import { renderInline, stripLinkTargets } from '../../../src/text/markdown/inline';
import { splitSentences } from '../../../src/text/sentences';

const units = (text: string): string[] =>
  splitSentences(text, 'markdown').map(({ start, end }) => text.slice(start, end));
const sources = (text: string): string[] =>
  splitSentences(text, 'markdown').map(({ source }) => source);

describe('the units of Markdown', () => {
  for (const definition of [
    '[a]:\n  https://example.com/a',
    '[a]:\thttps://example.com/a',
    '[a]:https://example.com/a',
    '[a]: /a\n  "A title. In two\n  lines"',
    '[two\nlines]: <a b> (Title)',
    '> [a]: /a',
    '- [a]:/a',
    '[a]: javascript:void(0)',
    '[^1]:A note. It goes on\nfor two lines.\n\n    And a paragraph.',
    '> [^note]: A quoted note.',
  ]) {
    it(`leave out the definition ${JSON.stringify(definition)}`, () => {
      assert.deepEqual(units(`First.\n\n${definition}\n\nLast.`), ['First.', 'Last.']);
    });
  }

  it('hold the text that follows a definition', () => {
    assert.deepEqual(units('[a]: /a\nShare this'), ['Share this']);
  });

  for (const link of [
    '[Winter\nboots\nsale](/sale)',
    '[![Boots](b.png)\\\n\\\n**New boots**\\\n\\\nThey are warm. See more](/boots)',
    '-   [![Boots](b.png)\n    \n    New boots\n    \n    They are warm.](/boots)',
    '[\n\n    ![Boots](b.png)\n\n## New boots\n\n](/boots "Boots :)")',
    '[Boots [new]. See more](/boots)',
    '[Boots](https://example.com/winter-\nboots)',
    '[\n\n## New boots\n\nThey are warm.\n\n][1]',
  ]) {
    it(`take ${JSON.stringify(link)} as one`, () => {
      assert.deepEqual(units(`First.\n\n${link}\n\nLast.\n\n[1]: /`), ['First.', link, 'Last.']);
    });
  }

  it('do not join the prose before a link to it, nor brackets that make no link', () => {
    assert.deepEqual(units('It rained. [\n\nBoots\n\n](/b)'), [
      'It rained.',
      '[\n\nBoots\n\n](/b)',
    ]);
    assert.deepEqual(units('Take [0, 1).\n\nOr (0, 1].'), ['Take [0, 1).', 'Or (0, 1].']);
  });

  it('read a link by reference as the same link written inline', () => {
    const rendered = (text: string) => sources(text).map(renderInline);
    assert.deepEqual(
      rendered(
        '[Home][1] | [Shop][] | [help] | [![Cart][i]][1]\n\n[1]:/\n[shop]:/\n[Help]:/\n[i]:c',
      ),
      rendered('[Home](/) | [Shop](/) | [help](/) | [![Cart](c)](/)'),
    );
    assert.deepEqual(sources('Both agree [3][4].\n\n[1]: /'), ['Both agree [3][4].']);
  });

  it('are measured without the targets of links by reference', () => {
    assert.equal(stripLinkTargets('See [the map][1].\n\n[1]: /map').trim(), 'See the map.');
  });

  it('hold an indented image, but no indented code', () => {
    for (const teaser of ['![Boots](b.png)', '[![Boots](b.png)](/boots) New'])
      assert.deepEqual(units(`First.\n\n      ${teaser}`), ['First.', teaser]);
    for (const code of ['handlers[i](event)', '![a](b.png)\n    render()', '![1, 2].includes(x)'])
      assert.deepEqual(units(`First.\n\n    ${code}`), ['First.']);
    assert.deepEqual(units('Write it so:\n\n    ![Words](b.png)'), ['Write it so:']);
  });

  it('give a line of a wrapped quote its mark', () => {
    const lines = [
      '> The boats were hauled up the slip before the',
      '> storm, and the nets were stowed away in the',
      '> loft above the old chandlery on the quay.',
      '> Sign up today for all our news and offers.',
      '> Nobody went out again for a week.',
    ];
    const sentences = splitSentences(lines.join('\n'), 'markdown');
    assert.equal(sentences[1].block, sentences[0].block);
    assert.equal(units(lines.join('\n'))[1], lines[3]);
  });

  it('go on after a list that is nested too deep to read', () => {
    const list = Array.from({ length: 80 }, (_, depth) => `${'  '.repeat(depth)}- Item`).join('\n');
    assert.deepEqual(units(`${list}\n\n\`\`\`\ncode()\n\`\`\`\n\nLast.`).slice(-2), [
      'Item',
      'Last.',
    ]);
  });
});
