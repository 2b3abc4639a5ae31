import assert from 'node:assert/strict';
import { UserError } from '../../../src/base/errors';
import { codecFor } from '../../../src/formats/bytes/codec';
import { decodePage } from '../../../src/formats/documents/html/charset';
import { convertHtml, convertHtmlToText } from '../../../src/formats/documents/html/convert';
import { describeUnits } from '../../../src/text/markup';
import { MAX_DEPTH } from '../../../src/formats/documents/html/tree';
import { splitSentences } from '../../../src/text/sentences';

function converts(cases: Record<string, [html: string, markdown: string]>): void {
  for (const [name, [html, markdown]] of Object.entries(cases)) {
    it(name, () => assert.equal(convertHtml(html).text, `${markdown}\n`));
  }
}

const table = (...rows: string[]) => `<table><tr>${rows.join('<tr>')}</table>`;

describe('converting HTML', () => {
  describe('blocks', () =>
    converts({
      'gives each block one line': [
        '\ufeff<h2><b>Locks</b><br>and weirs</h2>\r\n<p>Open\r\n  the&nbsp;gate.<hr><div>Wait.</div><hr>',
        '## Locks and weirs\n\nOpen the gate.\n\n---\n\nWait.',
      ],
      'takes one break as a line, and two as a paragraph': ['a<br>b<br> <br>c', 'a  \nb\n\nc'],
      'nests and numbers lists': [
        '<ol start=9><li>a<li>b<ul><li>c<li></ul><li value=20><p>d<p>e</ol>',
        '9. a\n10. b\n    - c\n20. d\n\n    e',
      ],
      'quotes blocks': ['<blockquote><p>a<ul><li>b</ul></blockquote>c', '> a\n>\n> - b\n\nc'],
      'keeps code as written, with its language': [
        '<pre><code class="hljs language-c++">\n  a &lt; <b>b</b>;\n\n```\n</code></pre>',
        '````c++\n  a < b;\n\n```\n````',
      ],
      'reads a line of code from each element': [
        '<div class="highlight-python"><pre><div>a</div><div>  b</div></pre></div>',
        '```python\na\n  b\n```',
      ],
      'drops what is not text': [
        '<title>t</title><style>p{}</style><p>a<script>b()</script><svg><text>c</text></svg>' +
          '<template>d</template><select><option>e</select><textarea>f</textarea><!-- g -->h',
        'a h',
      ],
      'keeps hidden text, buttons and shadow roots': [
        '<p hidden>a</p><noscript><p>b</p></noscript><button>c</button><button>d</button>' +
          '<div><template shadowrootmode="open">e</template></div>',
        'a\n\nb\n\nc d\n\ne',
      ],
      "reads XHTML's empty elements and character data": [
        '<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><p><![CDATA[a > b]]></p>',
        'a > b',
      ],
    }));

  describe('inline', () =>
    converts({
      'keeps spaces outside emphasis': [
        'a<b> b <i>c</i> </b><del>d</del> <code>e `f`</code>',
        'a **b *c*** ~~d~~ `` e `f` ``',
      ],
      'drops emphasis that Markdown would not read': ['<b>Note:</b>wait', 'Note:wait'],
      'escapes what would be read as marks': [
        '<p>1. a*b &lt;br&gt; _c_ [d](e) &amp;amp;<p># f<p>- g',
        '1\\. a\\*b \\<br> \\_c\\_ [d\\](e) \\&amp;\n\n\\# f\n\n\\- g',
      ],
      'fences what is styled as code': [
        '<div style="white-space: pre; font-family: Menlo"><div>if wet:</div><div>  wait()</div></div>',
        '```\nif wet:\n  wait()\n```',
      ],
      'keeps the numbers of a formula apart': [
        '<math><mfrac><mn>1</mn><msup><mn>10</mn><mn>3</mn></msup></mfrac></math> <script type="math/tex">x^2</script> (n+1)<sup>2</sup> 1850<sup><a href=#f>1</a></sup>',
        '$\\frac{1}{10^{3}}$ $x^2$ (n+1)^2 1850[1]',
      ],
      'escapes nothing else': [
        'snake_case, 2 * 3 &lt; 7 [1], AT&amp;T, C:\\dir, #4 | ~5! 1.5',
        'snake_case, 2 * 3 < 7 [1], AT&T, C:\\dir, #4 | ~5! 1.5',
      ],
      'puts a link around blocks into each': [
        '<a href="/x"><h3>a</h3><p>b</p></a>',
        '### [a](/x)\n\n[b](/x)',
      ],
      'parts links and labels that touch, but not a styled word': [
        '<a href=/a>a</a><a href=/b>b</a> <span class=k>Depth</span><span>4 m</span> <span class=k>W</span><span>eir</span>',
        '[a](/a) [b](/b) Depth 4 m Weir',
      ],
      'obeys the base': [
        '<base href="https://example.org/a/"><a href="../b c">d</a> <img src="e(1).png">',
        '[d](https://example.org/b%20c) ![](https://example.org/a/e(1).png)',
      ],
      'drops scripts and long data as addresses': [
        `<a href=" Java\nScript:go()">a</a> <img alt="b" src="data:image/png;base64,${'A'.repeat(400)}">`,
        'a',
      ],
      "finds a lazy image's address, once, and drops a tracking pixel": [
        '<p><img src="data:image/gif;base64,R0" data-src="a.jpg" alt="A"><noscript><img src="a.jpg"></noscript>' +
          '<img src="t.gif" width="1" height="1">',
        '![A](a.jpg)',
      ],
      'keeps powers and formulas readable': [
        '10<sup>3</sup> <math><mi>x</mi><annotation encoding="application/x-tex">\\sqrt x</annotation></math>',
        '10^3 $\\sqrt x$',
      ],
    }));

  describe('tables', () =>
    converts({
      'writes data as a table, with spans spread out': [
        '<table><caption>Tolls</caption><tr><th>a<th>b|c<th>d<tr><td rowspan=2><p>1<p>2<td colspan=2>3<tr><td>4<td>5</table>',
        'Tolls\n\n| a | b\\|c | d |\n| --- | --- | --- |\n| 1 2 | 3 |  |\n|  | 4 | 5 |',
      ],
      'unwraps a layout, and keeps the data inside it': [
        table(`<td>a<td>${table('<td>1<td>2', '<td>3<td>4')}`, '<td>b<td>c'),
        'a\n\n| 1 | 2 |\n| --- | --- |\n| 3 | 4 |\n\nb\n\nc',
      ],
      'unwraps a menu, even under a header': [
        table('<th>Go<th>To', '<td><a href=/a>a</a><td><a href=/b>b</a>'),
        'Go\n\nTo\n\n[a](/a)\n\n[b](/b)',
      ],
      'keeps labelled values that are links': [
        table('<td>Born<td>1850', '<td>School<td><a href=/s>The Harbour Academy</a>'),
        '| Born | 1850 |\n| --- | --- |\n| School | [The Harbour Academy](/s) |',
      ],
      'keeps headed columns of links': [
        table(
          '<th>River<th>Port',
          ...['a', 'b'].map((n) => `<td><a href=/${n}>${n}</a><td><a href=/p>p</a>`),
        ),
        '| River | Port |\n| --- | --- |\n| [a](/a) | [p](/p) |\n| [b](/b) | [p](/p) |',
      ],
      'keeps a headed table with a line of code or a quotation': [
        table(
          '<th>Option<th>Default',
          '<td>env<td><pre>{}</pre>',
          '<td>note<td><blockquote>x</blockquote>',
        ),
        '| Option | Default |\n| --- | --- |\n| env | `{}` |\n| note | x |',
      ],
      "fences a highlighter's table of lines, without its numbers": [
        table(
          ...['if wet:', '    wait()'].map(
            (line, i) => `\n <td class=blob-num>${i}</td>\n <td class=blob-code>${line}</td>\n`,
          ),
        ),
        '```\nif wet:\n    wait()\n```',
      ],
      'unwraps long prose': [
        table('<td>a<td>b', `<td>c<td>${'d'.repeat(400)}`),
        `a\n\nb\n\nc\n\n${'d'.repeat(400)}`,
      ],
    }));

  describe('from the clipboard', () =>
    converts({
      "reads Google Docs' styles and lists": [
        '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><p><span style="font-weight:400">a </span>' +
          '<span style="font-weight:700">b</span><span style="font-weight:700">c</span></p>' +
          '<ul><li><p><span style="font-style:italic">d</span></p></li><ul><li><p>e</p></li></ul></ul></b>',
        'a **bc**\n\n- *d*\n  - e',
      ],
      "reads Word's lists": [
        [
          [1, '1.', 'a'],
          [2, 'o', 'b'],
          [1, '2.', 'c'],
        ]
          .map(
            ([level, bullet, text]) =>
              `<p style='mso-list:l0 level${level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>${bullet}<span>&nbsp; </span></span><![endif]>${text}<o:p></o:p></p>`,
          )
          .join('\n') + '<p><o:p>&nbsp;</o:p></p><p>d',
        '1. a\n   - b\n2. c\n\nd',
      ],
      'reads rows that lack their table': [
        '<tr><td>a<td>b<tr><td>1<td>2',
        '| a | b |\n| --- | --- |\n| 1 | 2 |',
      ],
    }));

  describe('limits', () => {
    it('refuses nesting past the limit, and takes it up to there', () => {
      const nested = (depth: number) => convertHtml(`${'<blockquote>'.repeat(depth)}a`).text;
      assert.match(nested(MAX_DEPTH), /^(> ){12}a\n$/);
      assert.throws(() => nested(MAX_DEPTH + 1), UserError);
    });

    it('takes thousands of unclosed tags', () => {
      for (const tags of ['<p>', '<li>', '<span>', '<font color=#>', '<p><font color=#><b>']) {
        const html = Array.from({ length: 3000 }, (_, i) => `${tags.replace('#', `${i}`)}x `);
        assert.equal(convertHtml(html.join('')).text.match(/x/g)!.length, 3000, tags);
      }
    });

    it('stays in proportion when a long address is repeated', () => {
      const { text } = convertHtml(`<a href="/${'a'.repeat(50_000)}">${'<p>x'.repeat(2000)}`);
      assert.ok(text.length < 2_000_000);
      assert.equal(text.match(/x/g)!.length, 2000);
    });
  });

  it('says what the markup says of each unit', () => {
    const { text, markup } = convertHtml(
      '<nav role="menu" class="siteNav top-bar_2" hidden><a href="/">Home</a></nav><hr>' +
        '<p id="story">Boats <a href="/w">wait.</a> <span class="credit">Photo by the trust.</span>',
    );
    const units = describeUnits(markup, splitSentences(text, 'markdown')).filter(Boolean);
    const plain = { roles: [], hidden: false };
    assert.deepEqual(units[0], {
      element: 'a',
      ancestors: ['nav', 'body', 'html'],
      roles: ['menu'],
      words: ['site', 'nav', 'top', 'bar'],
      linkShare: 1,
      hidden: true,
    });
    const credit = text.indexOf('Photo');
    const spans = [
      { start: text.indexOf('Boats'), end: credit - 1 },
      { start: credit, end: text.length },
    ];
    assert.deepEqual(describeUnits(markup, spans), [
      { ...plain, element: 'p', ancestors: ['body', 'html'], words: ['story'], linkShare: 0.5 },
      {
        ...plain,
        element: 'span',
        ancestors: ['p', 'body', 'html'],
        words: ['credit', 'story'],
        linkShare: 0,
      },
    ]);
  });

  it('shows in plain text what was struck out', () =>
    assert.equal(convertHtmlToText('It is <s>not</s> open.'), 'It is ~~not~~ open.\n'));

  it('gives plain text without marks, addresses or images', () => {
    const text = convertHtmlToText(
      '<h1>A *</h1><p><img src=a.png alt=b><blockquote><b>c</b> <a href="/(d)">[e]</a><br>1. f<pre>  *g*\n\nh</pre></blockquote>' +
        `<hr><ol><li>i<ul><li>j</ul></ol>${table('<th>k<th>l|', '<td><td><code>m|</code>')}`,
    );
    assert.equal(text, 'A *\n\nc [e]\n1. f\n\n  *g*\n\nh\n\n1. i\n   - j\n\nk\tl|\n\tm|\n');
  });
});

describe("a page's charset", () => {
  const decoded = (page: string, encoding: string, given?: string) =>
    decodePage(codecFor(encoding).encode(page), 'a.html', {
      given: given ? codecFor(given) : undefined,
    });
  const late = `<style>${' '.repeat(3000)}</style>`;

  for (const [page, encoding] of [
    ['<p>é', 'utf-8'],
    ['<meta charset=ISO-8859-1>“é”', 'windows-1252'],
    ['<meta charset=ISO-8859-2>śluza ąż', 'iso-8859-2'],
    ['<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">水門', 'shift_jis'],
    ["<?xml version='1.0' encoding='koi8-r'?><p>шлюз", 'koi8-r'],
    [`<!-- <meta charset=gbk> -->${late}<meta charset="windows-1251">шлюз`, 'windows-1251'],
  ]) {
    it(`is found for ${encoding}`, () => assert.equal(decoded(page, encoding), page));
  }

  it('is overruled by a byte order mark, and by the user', () => {
    const page = '<meta charset="windows-1252">é';
    for (const encoding of ['utf-8', 'utf-16le', 'utf-16be']) {
      assert.equal(decoded(`\ufeff${page}`, encoding), page);
    }
    assert.equal(decoded(page, 'utf-8', 'utf-8'), page);
  });

  it('is UTF-8 if the bytes are, whatever a stale declaration says', () => {
    for (const label of ['gb2312', 'iso-8859-1']) {
      const page = `<meta charset="${label}"><p>水门 Grüße`;
      assert.equal(decoded(page, 'utf-8'), page);
    }
  });

  for (const [charset, page, encoding] of [
    ['us-ascii', '<p>“café”', 'windows-1252'],
    ['latin1', '<p>“café”', 'windows-1252'],
    ['ISO-8859-9', '<p>“ağaç”', 'windows-1254'],
    ['TIS-620', '<p>“น้ำ”', 'windows-874'],
  ]) {
    it(`is ${encoding} if the server says ${charset}, as in a browser`, () => {
      assert.equal(decodePage(codecFor(encoding).encode(page), 'a.html', { charset }), page);
    });
  }

  it('is told from the bytes of a page that declares none', () => {
    for (const page of [
      '<p>We had a café au lait by the lock.',
      '<p>Viele Grüße',
      '<p>It’s £5 — a “fair” price.',
    ])
      assert.equal(decoded(page, 'windows-1252'), page);
  });

  it('is refused if the page is binary, or not in the encoding that the user gave', () => {
    assert.throws(() => decoded('<p>café au lait', 'latin1', 'utf-8'), /is not valid utf-8/);
    assert.throws(() => decoded('GIF89a\0\0', 'latin1'), /a\.html is binary/);
    assert.throws(() => decoded('<p>\x1b$B?eLg\x1b(B', 'latin1'), /ISO-2022-JP, which cannot be/);
  });
});
