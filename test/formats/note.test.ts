import assert from 'node:assert/strict';
import { type NoteOptions, planNote } from '../../src/formats/documents/note';
import { readPage } from '../../src/formats/documents/page';
import type { ScoredSentence } from '../../src/scoring/analysis';
import { keptKey } from '../../src/scoring/keptKey';
import { applyEdits } from '../../src/text/edits';
import { describeUnits } from '../../src/text/markup';
import { splitPage } from '../../src/text/page/parse';

const HEAD =
  '<title>Low water</title><meta name=author content="Ada Marsh"><meta name=pubdate content=2024-05-03>' +
  '<meta property=og:site_name content="Canal Post">';
const BODY = 'The barges waited below the lock for most of the week.';
const NOTE = `# Low water\n\n${BODY}\n`;

/** An element's class stands in for the role that the detector would give it. */
function noteOf(html: string, options: NoteOptions = {}, head = HEAD): string {
  const page = readPage(head + html, { withMetadata: true });
  const spans = splitPage(page.text, page.layout).sentences;
  const sentences = describeUnits(page.markup, spans).map((unit, i) => ({
    start: spans[i].start,
    end: spans[i].end,
    role: unit?.words.find((word) => /^(noise|byline|caption)$/.test(word)) ?? 'body',
  })) as ScoredSentence[];
  const findings = sentences.filter(({ role }) => role === 'noise');
  return applyEdits(page.text, planNote(page, sentences, findings, options));
}

describe('a note', () => {
  it('starts with its title, once and unlinked', () => {
    for (const header of [
      '',
      '<h1>Low water</h1><hr>',
      '<h1><a href=/news>News</a></h1><h1>Low water</h1>',
      '<h1 class=noise>Low water</h1>',
      '<ol><li><h1>Low water</h1></ol><h1>Low water</h1>',
      '<h1>Canal Post</h1><h3><a href=/low>Low water</a></h3>',
    ])
      assert.equal(noteOf(`${header}<p>${BODY}`), NOTE, header);
  });

  it('keeps a later heading that says the same as its title', () => {
    const body = `<p>${BODY}`.repeat(12);
    assert.match(noteOf(`<h1>Low water</h1>${body}<h2>Low water</h2><p>Dry.`), /^# Low[^]+## Low/);
  });

  it('gets no title above another headline, the body alone, or nothing', () => {
    assert.equal(noteOf(`<h1>Dry spell</h1><p>${BODY}`), `# Dry spell\n\n${BODY}\n`);
    assert.equal(noteOf(`<p>${BODY}`, { bodyOnly: true }), `${BODY}\n`);
    assert.equal(noteOf('<p class=noise>Share'), '');
  });

  it('keeps its title as text, and the footnote of a title', () => {
    const head = '<title>&lt;img src=x> [a](b) *c*</title>';
    assert.equal(noteOf('<p>Dry.', {}, head), '# \\<img src=x> \\[a\\](b) \\*c\\*\n\nDry.\n');
    const noted = '<h1>Low water<a href=#n>*</a></h1><p id=n>Measured at Holm.';
    assert.equal(noteOf(noted), '# Low water[^1]\n\n[^1]: Measured at Holm.\n');
  });

  it('does not repeat the author or the date of its front matter', () => {
    const byline = '<div class=byline><p>By<p>Ada Marsh, Reporter<p>3 May 2024<p>4 min read</div>';
    assert.equal(noteOf(`${byline}<h1>Low water</h1><p>${BODY}`), NOTE);
    assert.equal(noteOf(`<h2>Friday, May 3, 2024</h2><p>${BODY}`), NOTE);
  });

  it('keeps what its front matter does not say, and what the user keeps', () => {
    for (const [html, line] of [
      ['<p class=byline>', 'By Ada Marsh and Tom Reed'],
      ['<p>', 'Ada Marsh resigned.'],
      ['<p>', 'Opens 9 June 2024'],
    ])
      assert.equal(noteOf(html + line), `# Low water\n\n${line}\n`);
    const [byline, left] = ['<p class=byline>By Ada Marsh', '# Low water\n\nBy Ada Marsh\n'];
    assert.equal(noteOf(byline, { kept: new Set([keptKey('By Ada Marsh')]) }), left);
    const thread = `<p class=byline>Ada Marsh<p>${BODY}<p class=byline>3 May 2024<p>Why?`;
    assert.equal(noteOf(thread), `${NOTE}\n3 May 2024\n\nWhy?\n`);
  });

  it('has no hidden copy or hidden label, but keeps hidden content', () => {
    const twice = `<p>${BODY}<p>${BODY}</p>`;
    assert.equal(noteOf(`${twice}<noscript>${twice}</noscript>`), `${NOTE}\n${BODY}\n`);
    assert.equal(noteOf(`<p>${BODY}<p hidden>Hide caption`), NOTE);
    const tab = `<p>${BODY}<div hidden>${twice}<p>Run it twice</div>`;
    assert.match(noteOf(tab), /(barges[^]+){3}Run it twice/);
    assert.match(noteOf('<p>How long?<p hidden>Two hours'), /Two hours/);
  });

  it('has no caption without its figure', () => {
    const figure = (content: string) =>
      `<p>${BODY}<figure>${content}<figcaption class=caption>The lock</figcaption></figure>`;
    assert.equal(noteOf(figure('<video></video>')), NOTE);
    for (const content of ['<img src=a.jpg>', '<pre>open()</pre>', '<p>Slow, slow the water'])
      assert.match(noteOf(figure(content)), /The lock/);
  });

  it('has no heading whose section was all removed', () => {
    const related = '<h2>Related</h2><h3>Weirs</h3><p class=noise>Read on';
    assert.equal(noteOf(`<p>${BODY}${related}`), NOTE);
    assert.equal(noteOf(`<p>${BODY}<p>See also:<p class=noise>Weirs`), NOTE);
    assert.match(noteOf('<h2>Locks</h2><p class=noise>Advert<h3>Holm</h3><p>Shut.'), /## Locks/);
    assert.match(noteOf('<h2>And then it rained.</h2><p class=noise>Share'), /rained/);
  });
});
