import assert from 'node:assert/strict';
import { readPage } from '../../src/formats/documents/page';
import type { ScoredSentence } from '../../src/scoring/analysis';
import { readDocument } from '../../src/scoring/document';
import { createAssignRole } from '../../src/scoring/roles';

const NEXT = 'The bowls club took the county cup on the last end.';
const article = (headline: string, text: string, name = 'post', holder = 'text') =>
  `<article class="${name}">${headline}<div class="${holder}"><p>${text}</p></div></article>`;
const OWN = article('<h1>Low water</h1>', 'The barges waited below the lock for a week.');
const linked = (address: string) => `<h2><a href="${address}">Bowls</a></h2>`;

/** The body, if the detector takes every sentence for body text. */
function bodyOf(html: string): string[] {
  const { sentences } = readDocument({ ...readPage(html), format: 'markdown', method: 'context' });
  const assignRole = createAssignRole(0.75, true, sentences);
  return sentences.flatMap(({ block, inline }) => {
    const scored = { score: 0.01, raw: -4.6, block: block.index } as ScoredSentence;
    assignRole(scored, { against: -5, otherRole: 'noise' });
    return scored.score < 0.75 ? inline.text : [];
  });
}

describe('the body alone', () => {
  it("leaves out the articles that a site appends to the page's own", () => {
    const next = article(linked('/news/bowls'), NEXT, 'post autoloaded');
    assert.deepEqual(bodyOf(`${OWN}<div>${next}${next}</div>`), bodyOf(OWN));
  });

  for (const [kind, html] of Object.entries({
    'a listing':
      article('<h1><a href="/low">Low water</a></h1>', 'The barges waited a week.') +
      article(linked('/bowls'), NEXT),
    'a listing under its own headline': '<h1>News</h1>' + article(linked('/bowls'), NEXT).repeat(2),
    'a live blog': OWN + article(linked('/live/2'), NEXT, 'update'),
    'a list of products': OWN + article(linked('/shop/bowls'), NEXT, 'post', 'verdict'),
    'a thread': OWN + article(linked('/thread#post-2'), NEXT),
    'an article in parts': OWN + article('<h2>Bowls</h2>', NEXT),
    'an article with others inside it': OWN.replace(
      '</article>',
      `${article(linked('/bowls'), NEXT)}</article>`,
    ),
  }))
    it(`keeps all of ${kind}`, () => assert.ok(bodyOf(html).includes(NEXT)));
});
