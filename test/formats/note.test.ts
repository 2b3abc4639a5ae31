import assert from 'node:assert/strict';
import { type NoteOptions, planNote } from '../../src/formats/documents/note';
import { readPage } from '../../src/formats/documents/page';
import type { Analysis } from '../../src/scoring/analysis';
import { parseDropRules } from '../../src/scoring/dropRules';
import { type FindingOptions, reportFindings } from '../../src/scoring/findings';
import { keptKey } from '../../src/scoring/keptKey';
import { applyEdits } from '../../src/text/edits';
import { describeUnits } from '../../src/text/markup';
import { splitPage } from '../../src/text/page/parse';

const HEAD =
  '<title>Low water</title><meta name=author content="Ada Marsh"><meta name=pubdate content=2024-05-03>' +
  '<meta property=og:site_name content="Canal Post">';
const BODY = 'The barges waited below the lock for most of the week.';
const NOTE = `# Low water\n\n${BODY}\n`;

/** An element's classes stand in for the detector: `noise` is a finding, and `maybe` nearly one. */
function noteOf(
  html: string,
  options: NoteOptions & Partial<FindingOptions> = {},
  head = HEAD,
): string {
  const page = readPage(head + html, { withMetadata: true });
  const spans = splitPage(page.text, page.layout).sentences;
  const sentences = describeUnits(page.markup, spans).map((unit, i) => {
    const label = unit?.words.find((word) => /^(noise|maybe|byline|caption)$/.test(word)) ?? 'body';
    const score = { noise: 0.8, maybe: 0.5 }[label] ?? 0.05;
    return {
      start: spans[i].start,
      end: spans[i].end,
      score,
      role: label === 'maybe' ? 'noise' : label,
    };
  });
  const analysis = { method: 'context', sentences, notices: [] } as Analysis;
  const report = reportFindings(page.text, analysis, { threshold: 0.75, ...options });
  return applyEdits(page.text, planNote(page, analysis, report, options));
}

describe('a note', () => {
  it('starts with its title, once and unlinked', () => {
    for (const header of [
      '',
      '<h1>Low water</h1><hr>',
      '<h1><a href=/news>News</a></h1><h1>Low water</h1>',
      '<h1 class=noise>Low water</h1>',
      '<h1 class=maybe>Main menu</h1><h1>Low water</h1>',
      '<ol><li><h1>Low water</h1></ol><h1>Low water</h1>',
      '<h1>Canal Post</h1><h3><a href=/low>Low water</a></h3>',
    ])
      assert.equal(noteOf(`${header}<p>${BODY}`), NOTE, header);
  });

  it('keeps a headline above its title, though it holds a link', () => {
    const headline = '<h1>A week in <a href=/holm>Holm</a></h1>';
    assert.match(noteOf(`${headline}<h2>Low water</h2><p>${BODY}`), /A week in/);
  });

  it('has one headline where the page words it with a kicker', () => {
    const note = (title: string) => `# ${title}\n\n${BODY}\n`;
    const declared = '<meta property=og:title content="Low water at the Holm lock">';
    const kicked = 'Canals: Low water at the Holm lock';
    assert.equal(noteOf(`<h2 class=byline>${kicked}</h2><p>${BODY}`, {}, declared), note(kicked));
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
    for (const line of [
      '<p class=byline>By Ada Marsh Staff Writer',
      '<p class=caption>By Ada Marsh',
    ])
      assert.equal(noteOf(`${line}<p>${BODY}`), NOTE, line);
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

  it('keeps a sentence about a picture that has no address, but not about a player', () => {
    const caption = '<figcaption class=caption>The lock ran dry in May.</figcaption></figure>';
    assert.match(noteOf(`<p>${BODY}<figure><img>${caption}`), /ran dry/);
    assert.equal(noteOf(`<p>${BODY}<figure class=video>${caption}`), NOTE);
  });

  it('keeps the last names and values of a list that is made of headings', () => {
    const specifications = '<h6>Draught</h6><h5>1.2 m</h5><h6>Beam</h6><h5>4 m</h5>';
    assert.match(noteOf(`<p>${BODY}${specifications}<p class=noise>Buy`), /Draught[^]+4 m/);
  });

  it('has no heading whose section was all removed', () => {
    const related = '<h2>Related</h2><h3>Weirs</h3><p class=noise>Read on';
    assert.equal(noteOf(`<p>${BODY}${related}`), NOTE);
    assert.equal(noteOf(`<p>${BODY}<p>See also:<p class=noise>Weirs`), NOTE);
    assert.match(noteOf('<h2>Locks</h2><p class=noise>Advert<h3>Holm</h3><p>Shut.'), /## Locks/);
    assert.match(noteOf('<h2>And then it rained.</h2><p class=noise>Share'), /rained/);
  });
});

describe('a note, where the detector is unsure', () => {
  const LONG =
    'The barges waited below the lock for most of the week, and their crews painted the rails.';
  const PROSE = `<p>${LONG}</p>`.repeat(5);
  const WHOLE = `# Low water\n${`\n${LONG}\n`.repeat(5)}`;
  const page = (inside = '', before = '', after = '') =>
    `${before}<article><h1>Low water</h1>${PROSE}${inside}</article>${after}`;
  const TEASER = 'Why the weir at Holm has been shut since the floods of last spring';

  for (const [kind, html] of Object.entries({
    buttons: '<div class=maybe><button>1x</button><button>2x</button></div>',
    'links that run a script': '<p class=maybe><a href="javascript:print()">Print</a>',
    tags: '<p class=maybe><a href=/tag/locks/>Locks</a>, <a href=/tag/weirs/>Weirs</a>',
    counters: '<div class="maybe like-count">12</div><div class=maybe>0:00/0:45</div>',
    players: '<div class="maybe video-box"><img src=a.jpg><p>Up next</div>',
    cards: '<a class=maybe href=/weir><img src=a.jpg><h2>The weir</h2></a>',
    "teasers' bylines": `<ul><li><p class=noise><a href=/weir>${TEASER}</a><p class=maybe>Tom Reed</ul>`,
    menus: '<nav><ul><li><a href=/locks>Locks</a><li><a href=/weirs>Weirs</a></ul></nav>',
    forms: '<form><p class=noise>Sign up<p class=maybe>Country<p>Peru</form>',
    'lone separators': '<p>•</p>',
    'hidden pictures': '<div hidden><img src=pin.jpg></div>',
    'pop-ups': '<div class="signup-modal maybe"><p>Stay with us.</div>',
    "authors' boxes": '<div class=author-box><p>Ada Marsh<p>Reporter</div>',
  }))
    it(`has no ${kind}`, () => assert.equal(noteOf(page(html)), WHOLE));

  it('has nothing from above its title or below its article', () => {
    const [kicker, below] = [
      '<p class=maybe>Waterways</p>',
      '<div class=maybe><p>Signed in elsewhere.</div>',
    ];
    assert.equal(noteOf(page('', kicker, below)), WHOLE);
  });

  const withHeader = (html: string) =>
    noteOf(`<article><h1>Low water</h1>${html}${PROSE}</article>`);

  it('has no remains of a byline', () => {
    for (const html of [
      '<div class=author><img src=ada.jpg><p>Ada Marsh<p>Reporter</div>',
      '<p class="byline date">Today at 10:49</p>',
      '<p class=byline>4 min read</p>',
    ])
      assert.equal(withHeader(html), WHOLE, html);
  });

  it('keeps the facts and the other credits of a header', () => {
    for (const words of [
      '20 minutes',
      'Referee: Tom Reed',
      'Sponsored',
      'By Ada Marsh and Tom Reed',
    ])
      assert.ok(
        withHeader(`<div><p class=noise>Share<p class=byline>${words}</div>`).includes(words),
      );
  });

  it("keeps an author's box that says something else", () => {
    for (const words of ['Tom Reed', 'Translated from the Dutch', 'Why the barges had to wait'])
      assert.ok(withHeader(`<div class=authors><p>Ada Marsh<p>${words}</div>`).includes(words));
  });

  it("keeps the author's name over each entry of a live blog", () => {
    const entries = `<div><p class=author>Ada Marsh<p>${LONG}</div>`.repeat(4);
    assert.equal(noteOf(page(PROSE + entries)).match(/Ada Marsh/g)?.length, 4);
  });

  it('has no menu in which a long entry seems to be text', () => {
    const menu = `<nav><p class=maybe><a href=/locks>Locks</a><p class=noise>Menu</p><p class=maybe><a href=/weirs>Weirs</a></p><p><a href=/a>More</a> ${LONG}</nav>`;
    assert.doesNotMatch(noteOf(page(menu + PROSE)), /Locks|Weirs/);
  });

  it("has no label that repeats the language of a code block, but keeps the writer's word", () => {
    const above = (html: string) =>
      noteOf(page(`${html}<pre><code class=language-go>run()</code></pre>`));
    assert.equal(above('<p class=maybe>go</p>'), above(''));
    assert.match(above('<p class=maybe>Go</p>'), /^Go$/m);
    for (const html of ['<p>go</p>', '<p class=maybe>run</p>'])
      assert.notEqual(above(html), above(''));
  });

  it('has no part of a table of contents', () => {
    const entry = (name: string, verdict: string) =>
      `<li class=${verdict}><a href=#${name}>1 ${name}</a>`;
    const contents = `<h2 class=maybe>Contents</h2><ul>${entry('Locks', 'noise')}${entry('Weirs', 'body')}</ul>`;
    const sections = '<h2>Locks</h2><p>Shut.<h2>Weirs</h2><p>Dry.';
    assert.equal(noteOf(page(contents + sections)), noteOf(page(sections)));
  });

  it('keeps what its structure does not prove to be noise', () => {
    for (const [html, words] of [
      ['<p class=maybe>Thanks for reading', /Thanks/],
      ['<p class=maybe><button>Is it deep?</button><p>No.', /deep/],
      ['<p class=maybe><label>$37.99</label>', /37\.99/],
      ['<div class=maybe>9.7</div>', /9\.7/],
      ['<menu><li>Rope<li>Paint</menu>', /Rope[^]+Paint/],
      ['<nav><p>Do not cross the ford.</nav>', /ford/],
      ['<div class=author-note><p>Ada Marsh<p>I own shares in the canal.</div>', /shares/],
      ['<div class=modal-verbs><p class=noise>Share<p>You must leave now.</div>', /must leave/],
      ['<div class="modal-verbs maybe"><p>You must leave now.</div>', /must leave/],
      ['<noscript><img src=lock.jpg></noscript>', /lock\.jpg/],
      ['<div><img src=a.jpg><div hidden><img src=slide.jpg></div></div>', /slide\.jpg/],
      ['<div><p class=noise>Print<p class=noise>Save<p class=maybe>Serves 4</div>', /Serves 4/],
      ['<div><p class=noise>Print<p class=noise>Save<p class=maybe>A steamer</div>', /steamer/],
      [
        '<ul class=maybe><li><a href=#a>Best rope: hemp</a><li><a href=#b>Best tar</a></ul>',
        /hemp/,
      ],
      ['<div class="maybe step-count">2</div>', /^2$/m],
      [
        '<figure class=video-still><img src=a.jpg><p class=caption>The dry lock</figure>',
        /dry lock/,
      ],
      ['<div class="maybe player">Tom Reed</div>', /Tom Reed/],
      ['<form><ul><li><label>2 eggs</label><li><label>Salt</label></ul></form>', /eggs[^]+Salt/],
    ] as const)
      assert.match(noteOf(page(html)), words);
    assert.match(noteOf(`<h1>Low water</h1><div><p class=maybe>Tip</p>${PROSE}</div>`), /Tip/);
    const credit = '<p class=maybe>By Tom Reed</p>';
    assert.match(
      noteOf(page(PROSE.repeat(5), '', credit), {}, '<title>Low water</title>'),
      /By Tom Reed/,
    );
  });

  it('keeps the cards of a catalogue whole', () => {
    const card = `<a href=/weir><p class=noise>Weirs</p><p class=maybe>${TEASER}</p></a>`;
    assert.match(noteOf(page(card)), /\[Weirs\][^]+floods/);
    const cards = `<a class=maybe href=/weir><img src=a.jpg><h2>${TEASER}</h2></a>`.repeat(4);
    assert.match(noteOf(page(`${cards}<p>Dry.`)), /floods/);
  });

  it('keeps the picture of a caption, and the odd item of a list, unless told to drop it', () => {
    const figure = '<figure><img class=noise src=a.jpg><figcaption class=caption>The lock</figure>';
    assert.match(noteOf(page(figure)), /a\.jpg[^]+The lock/);
    const list = page('<ul><li>Rope<li>Paint<li class=noise>Radio<li>Tea</ul>');
    assert.match(noteOf(list), /- Radio/);
    assert.doesNotMatch(noteOf(list, { drop: parseDropRules(['Radio']) }), /Radio/);
  });

  it('obeys a higher threshold and a kept sentence', () => {
    assert.match(
      noteOf(page('<p class=noise><button>Print</button>'), { threshold: 0.9 }),
      /Print/,
    );
    const kept = new Set([keptKey('Print')]);
    assert.match(noteOf(page('<p class=maybe><button>Print</button>'), { kept }), /Print/);
  });

  it("keeps each post's author and date, once, and no more of a profile", () => {
    const names = ['reed', 'marsh', 'holm'];
    const posts = names.map((name) => {
      const user = `<p><a href=/members/${name}>${name}</a>`;
      const profile = `<div class=maybe>${user}${user}<p>12 posts<p><time>Monday</time></div>`;
      return `${profile}<div class=text><p>${LONG}</p></div><div class="signature maybe">My boat</div>`;
    });
    const left = names.map((name) => `\n[${name}](/members/${name})\n\nMonday\n\n${LONG}\n`);
    assert.equal(noteOf(posts.join('')), `# Low water\n${left.join('')}`);
    const guest = `<p class=maybe>A guest</p><div class=text><p>${LONG}</p></div>`;
    assert.match(noteOf(posts.join('') + guest), /A guest/);
  });

  it("keeps a post's short reply, its summary, and its date beside that of an edit", () => {
    const posts = ['reed', 'holm', 'weir'].map(
      (name) => `<div><p class=maybe><a href=/members/${name}/>${name}</a></p>
        <p class="day maybe">4 May 2024</p><p class="summary caption">Is the ${name} lock shut?</p>
        <div class=text><p>${LONG}</p></div><p class=reply>Same here</p>
        <p class="edit maybe">Edited 4 May 2024</p></div>`,
    );
    const note = noteOf(`<h1>Low water</h1>${posts.join('')}`);
    for (const words of [/^4 May 2024$/gm, /lock shut/g, /Same here/g])
      assert.equal(note.match(words)?.length, 3, String(words));
  });

  it("keeps a post's date that cannot be read", () => {
    const posts = ['reed', 'holm', 'weir'].map(
      (name, i) => `<div><p class="day maybe">05-0${i + 4}-24, 10:15 AM</p>
        <p class=maybe><a href=/members/${name}/>${name}</a></p><div class=text><p>${LONG}</p></div></div>`,
    );
    assert.equal(noteOf(`<h1>Low water</h1>${posts.join('')}`).match(/10:15/g)?.length, 3);
  });

  it("keeps a post's own title", () => {
    const posts = ['reed', 'holm', 'weir'].map(
      (
        name,
      ) => `<div><div><p class=maybe><a href=/members/${name}/>${name}</a><p class="rank byline">Boat owner</div>
        <div><p class="subject caption">News of ${name}</p><div class=text><p>${LONG}</p></div></div></div>`,
    );
    const note = noteOf(`<h1>Low water</h1>${posts.join('')}`);
    assert.equal(note.match(/News of/g)?.length, 3);
    assert.doesNotMatch(note, /Boat owner/);
  });

  it('tells what a forum writes around every post from the posts', () => {
    const names = ['reed', 'holm', 'weir'];
    const posts = names.map(
      (name, i) => `<div><div class=maybe><p><a href=/members/${name}/>${name}</a>
        <p><a href=/members/${name}/posts/>12 posts</a></div>
        <dl class="fields byline"><dd>1 June 2019<dd>Boat owner</dl>
        <h3>Re: Low water</h3><p class="day ${i === 1 ? 'noise' : 'maybe'}">${i + 4} May 2024</p>
        <div class=text><p>${LONG}</p><p class=maybe>Agreed</p></div>
        <p class="likes maybe">Liked by <a href=/members/lock/>lock</a></p></div>`,
    );
    const left = names.map(
      (name, i) => `\n[${name}](/members/${name}/)\n\n${i + 4} May 2024\n\n${LONG}\n\nAgreed\n`,
    );
    assert.equal(noteOf(`<h1>Low water</h1>${posts.join('')}`), `# Low water\n${left.join('')}`);
  });
});
