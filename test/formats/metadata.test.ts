import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { readPage } from '../../src/formats/documents/page';
import { completeMetadata } from '../../src/formats/metadata/complete';
import { findDate } from '../../src/formats/metadata/dates';
import { frontMatterOf } from '../../src/formats/metadata/frontMatter';
import { oneLine } from '../../src/formats/metadata/values';
import { parseDocument } from '../../src/text/formats';
import { PROSE } from '../support/cli';

const read = (html: string, baseUrl?: string) =>
  readPage(html, { baseUrl, withMetadata: true }).metadata!;
const jsonLd = (data: unknown) =>
  `<script type="application/ld+json">${typeof data === 'string' ? data : JSON.stringify(data)}</script>`;
const meta = (name: string, content: string) => `<meta property="${name}" content="${content}">`;
const SITE = meta('og:site_name', 'Canal Post');

describe("a page's metadata", () => {
  it('comes from JSON-LD, through references and entities', () => {
    const article = {
      '@type': ['NewsArticle'],
      headline: 'Locks &amp; weirs',
      author: [{ '@id': '#a' }, 'Tom Reed'],
      datePublished: '2024-05-03T23:30:00-05:00',
      publisher: { name: 'Canal Post' },
    };
    const graph = [{ '@type': 'Person', '@id': '#a', name: 'Ada Marsh' }, article];
    const head = `<html lang="en_gb"><link rel="canonical" href="https://post.example/locks">`;
    assert.deepEqual(read(head + jsonLd({ '@graph': graph })), {
      title: 'Locks & weirs',
      author: 'Ada Marsh, Tom Reed',
      published: '2024-05-03',
      url: 'https://post.example/locks',
      site: 'Canal Post',
      language: 'en-GB',
    });
  });

  it("does not take the home page's address for an article's", () => {
    const canonical = (url: string) => `<link rel=canonical href="${url}">`;
    const home = 'https://post.example/';
    assert.deepEqual(read(meta('og:url', home)), { site: 'post.example' });
    assert.equal(read(canonical(home) + meta('og:type', 'article')).url, undefined);
    assert.equal(read(canonical(home) + meta('og:url', `${home}a`)).url, `${home}a`);
    assert.equal(read(canonical(home)).url, home);
  });

  it('prefers the writer in the byline to the account that posted the page', () => {
    const page = (byline: string) => `${meta('author', 'tomr')}<h1>Locks</h1><p>By ${byline}`;
    assert.equal(read(page('Ada Marsh')).author, 'Ada Marsh');
    assert.equal(read(page('Ada Marsh and tomr')).author, 'tomr');
  });

  it('has no tracking parameters in its address', () => {
    const url = 'https://post.example/a?id=2';
    assert.equal(read('', `${url}&utm_source=mail`).url, url);
  });

  it("tells the site's name from the title", () => {
    const logo = '<h2><a href="/">The Inland Waterways Trust</a></h2>';
    assert.equal(read(`<title>Locks | The Inland Waterways Trust</title>${logo}`).title, 'Locks');
    const whole = 'Locks and weirs | Canal Post';
    assert.deepEqual(read(`<title>${whole}</title>${meta('og:site_name', whole)}`), {
      title: 'Locks and weirs',
      site: 'Canal Post',
    });
  });

  it('has the date as journals write it', () => {
    assert.equal(read(meta('citation_publication_date', '2021 Mar 9')).published, '2021-03-09');
  });

  it("does not take a forum's rank for the author", () => {
    const html = '<h1>Which lock?</h1><div class="AuthorInfo">Member</div>';
    assert.equal(read(html).author, undefined);
  });

  it('leaves out what is unknown, and is read only when asked for', () => {
    assert.deepEqual(read(`<p>${PROSE}`), {});
    assert.equal(readPage('<title>Locks</title>').metadata, undefined);
  });

  it('survives JSON-LD that is sloppy, broken or of any shape', () => {
    const sloppy = '//<![CDATA[\n{"@type":"Article","headline":"Low\nwater",}\n//]]>';
    assert.equal(read(jsonLd('{"a":') + jsonLd(sloppy)).title, 'Low water');
    const odd = (value: unknown) => {
      const fields = ['headline', 'author', 'datePublished', 'publisher', 'articleBody', '@graph'];
      const thing = { '@type': 'Article', ...Object.fromEntries(fields.map((f) => [f, value])) };
      return Object.values(read(jsonLd(thing))).every((each) => typeof each === 'string');
    };
    fc.assert(fc.property(fc.jsonValue(), odd), { seed: 1 });
  });

  it('takes the address from the "saved from" comment, or from the user', () => {
    const saved = '<!-- saved from url=(0026)https://www.post.example/a -->';
    assert.deepEqual(read(saved), { url: 'https://www.post.example/a', site: 'post.example' });
    assert.equal(read(saved, 'https://post.example/b').url, 'https://post.example/b');
    assert.equal(read(saved, 'https://post.example').url, 'https://www.post.example/a');
  });

  for (const [html, title] of [
    [`${SITE}<title>Low water - Canal Post</title>`, 'Low water'],
    [`${SITE}<title>Canal Post » Low water - a report</title>`, 'Low water - a report'],
    ['<title>Low water | Towpath</title>', 'Low water'],
    [`${SITE}<title>Low water</title><h1>Canal Post</h1><h2>Low water</h2>`, 'Low water'],
    [
      '<title>Why the basin ran dry (2024)</title><h1>Why our basin ran dry</h1>',
      'Why our basin ran dry',
    ],
    ['<h1>Low water | Part 2</h1>', 'Low water | Part 2'],
    ['<title>Low water</title><h1>Our partners</h1>', 'Low water'],
    [
      '<pre># a comment</pre><h1>The <code>*p</code> <a href="/x">pointer</a></h1>',
      'The *p pointer',
    ],
  ]) {
    it(`has the title "${title}" in ${html}`, () => assert.equal(read(html).title, title));
  }

  for (const [html, author] of [
    [meta('author', 'By Ada Marsh, Senior Editor'), 'Ada Marsh'],
    [meta('article:author', 'https://social.example/ada'), undefined],
    [
      meta('citation_author', 'Marsh, Ada') + meta('citation_author', 'Reed, Tom'),
      'Ada Marsh, Tom Reed',
    ],
    [
      `${SITE}${meta('author', 'Canal Post')}<h1>Locks</h1><p>By Ada Marsh and Tom Reed on May 3, 2024`,
      'Ada Marsh, Tom Reed',
    ],
    ['<h1>Locks</h1><p>Written by:<p>Ada van Marsh', 'Ada van Marsh'],
    ['<h1>Locks</h1><span class="post-author">Ada Marsh</span>', 'Ada Marsh'],
    ['<a rel="author" href="/u">ada_99</a>', 'ada_99'],
    ['<h1>Locks</h1><p>By<a href="/a">A.J. Marsh</a>', 'A.J. Marsh'],
    [
      '<h1>Locks</h1><p><a href="/members/7">ada_99</a><p>Is it shut today?<p class=username>Tom Reed',
      'ada_99',
    ],
    ['<h1>Locks</h1><p>Is it shut today?<p><a href="/members/8">reed</a>', undefined],
    ['<h1>Locks</h1><p><a href="/users/sign_up">Get Started</a>', undefined],
    ['<h1>Locks</h1><p><a href="/members/list/">Members List</a>', undefined],
    ['<h1>Locks</h1><p>By noon the water had dropped.', undefined],
    ['<h1>Locks</h1><div class="comment"><b class="author">Tom Reed</b></div>', undefined],
  ]) {
    it(`has the author ${author} in ${html}`, () => assert.equal(read(html!).author, author));
  }

  it('tells the date of publication from that of a change', () => {
    const page = '<h1>Locks</h1><p>Updated 9 June 2024<p>3 May 2024';
    assert.equal(read(page).published, '2024-05-03');
    assert.equal(read(meta('article:modified_time', '2024-06-09')).published, undefined);
    assert.equal(read('', 'https://post.example/2024/05/03/locks').published, '2024-05-03');
  });

  for (const [text, language, date] of [
    ['Fri, 03 May 2024 10:00:00 GMT', 'en', '2024-05-03'],
    ['Sept. 3rd, 2024', 'en', '2024-09-03'],
    ['3. März 2024', 'en', '2024-03-03'],
    ['3 de mayo de 2024', 'es', '2024-05-03'],
    ['3 мая 2024', 'ru', '2024-05-03'],
    ['2024年5月3日', 'ja', '2024-05-03'],
    ['03.05.2024', 'en', '2024-05-03'],
    ['03/05/2024', 'fr', '2024-05-03'],
    ['05/13/2024', 'en', '2024-05-13'],
    ['03/05/2024', 'en', undefined],
    ['2024-02-30', 'en', undefined],
    ['1970-01-01T00:00:00Z', 'en', undefined],
    ['Dec 31, 1969', 'en', undefined],
    ['Dec 30, 1969', 'en', '1969-12-30'],
  ]) {
    it(`reads "${text}" in ${language} as ${date}`, () =>
      assert.equal(findDate(text!, language), date));
  }

  it("falls back on the detector's title and byline", () => {
    const { text, layout } = readPage('<p><b>Low water</b><p>By Ada Marsh, 3 May 2024');
    const sentences = [
      { start: 0, end: 13, role: 'title' as const },
      { start: 15, end: 39, role: 'byline' as const },
    ];
    const complete = (metadata: object) => completeMetadata({ metadata, text, layout }, sentences);
    assert.deepEqual(complete({}), {
      title: 'Low water',
      author: 'Ada Marsh',
      published: '2024-05-03',
    });
    assert.equal(complete({ author: 'Tom Reed' })!.author, 'Tom Reed');
  });
});

describe('front matter', () => {
  it('lists the known fields, and is nothing without any', () => {
    const written = frontMatterOf({ published: '2024-05-03', title: 'No' });
    assert.equal(written, '---\ntitle: "No"\npublished: 2024-05-03\n---\n\n');
    assert.equal(frontMatterOf({}), '');
  });

  it('keeps any text as text', () => {
    const pieces = [
      '"',
      '\\',
      '\n---\n',
      ': ',
      ' #',
      '<img src=x>',
      '![a](b)',
      '[[c]]',
      '\u2028',
      '\x85',
      '\ud800',
      '😀',
      'a',
    ];
    const keepsText = (parts: string[]) => {
      const title = oneLine(`a${parts.join('')}`);
      const lines = frontMatterOf({ title }).split('\n');
      assert.equal(lines.length, 5);
      assert.doesNotMatch(lines[1], /<img|\]\(|\[\[/);
      assert.deepEqual(parse(lines[1]), { title });
    };
    fc.assert(fc.property(fc.array(fc.constantFrom(...pieces)), keepsText), { seed: 1 });
  });
});

describe("a clipper's header", () => {
  const HEADER =
    'Title: Sign in\n\nURL Source: https://post.example/a\n\nPublished Time: 2024-05-03\n\nMarkdown Content:\n';
  const scored = (text: string, format: 'text' | 'markdown') =>
    parseDocument(text, format).sentences.map(({ source }) => source);

  it('is never scored, unlike what follows it', () => {
    for (const format of ['text', 'markdown'] as const) {
      assert.deepEqual(scored(`${HEADER}Home\n`, format), ['Home']);
      assert.deepEqual(scored(`${HEADER}Home\n`.replaceAll('\n', '\r\n'), format), ['Home']);
    }
  });

  it('must name an address', () => {
    assert.equal(scored('Title: Low water\n\nSource: the lock keeper\n', 'text').length, 2);
  });
});

describe('an article in JSON-LD', () => {
  const data = (articleBody: string) =>
    jsonLd({ '@type': 'Article', headline: 'Low water', articleBody });

  it('is put into a page that lacks it, as text', () => {
    const { text } = readPage(
      `<head>${data(`${PROSE}\nUse a <dialog> for that.`)}</head><p>Loading`,
    );
    assert.equal(text, `# Low water\n\n${PROSE}\n\nUse a \\<dialog> for that.\n\nLoading\n`);
  });

  it('may be HTML, and follows the headline that the page shows', () => {
    const { text } = readPage(`${data(`<p>${PROSE}</p>`)}<p>Menu<h1>Low water</h1><p>Loading`);
    assert.equal(text, `Menu\n\n# Low water\n\n${PROSE}\n\nLoading\n`);
  });

  it('is not added to a page that shows it', () => {
    const page = `<p>${PROSE.replace('three', '<a href="/b">three</a>')}`;
    assert.equal(readPage(data(PROSE) + page).text, readPage(page).text);
  });
});
