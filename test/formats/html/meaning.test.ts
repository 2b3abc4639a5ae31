import assert from 'node:assert/strict';
import { convertHtml, convertHtmlToText } from '../../../src/formats/documents/html/convert';

function converts(cases: Record<string, [html: string, markdown: string]>): void {
  for (const [name, [html, markdown]] of Object.entries(cases)) {
    it(name, () => assert.equal(convertHtml(html).text, `${markdown}\n`));
  }
}

const tex = (source: string, display = 'inline') =>
  `<math display=${display}><semantics><mi>x</mi><annotation encoding="application/x-tex">${source}</annotation></semantics></math>`;

describe('what a converted page means', () => {
  describe('from a news site', () =>
    converts({
      'has no icon or avatar without words beside it': [
        '<p><img src=play.svg width=24 alt=Play><p><a href=/u><img class=user-avatar src=u.png></a>' +
          '<p>Press <img src=/icons/gear.svg alt=Settings>.<p><img class=icon width=600 src=set.png>',
        'Press ![Settings](/icons/gear.svg).\n\n![](set.png)',
      ],
      'keeps the stars of a rating': [
        '<p><img src=star.png width=16><img src=star.png width=16>',
        '![](star.png)![](star.png)',
      ],
      'makes no heading of a picture': ['<h2><img src=weir.jpg></h2>', '![](weir.jpg)'],
      'has no bullet for an item that only wraps a list': [
        '<ul><li><ol><li>Wait</ol></ul><p>Then:<ul><li>Locks<li><ul><li>Holm</ul><li>Weirs</ul>',
        '1. Wait\n\nThen:\n\n- Locks\n  - Holm\n- Weirs',
      ],
      'keeps the hidden colon after a kicker': [
        '<h1><span>Floods<span class=u-visually-hidden>:</span></span> Lock shut<i class=a-sr-only>New</i></h1>',
        '# Floods: Lock shut',
      ],
      'has a space after that colon': [
        '<h1><span class=a>Floods</span><span class=b>:</span><span class=c>Lock shut</span></h1>',
        '# Floods: Lock shut',
      ],
      'keeps the fields of a post apart': [
        '<p><span class=score>2,255</span><span><span class=medals>1</span></span>' +
          '<p><b>4 May 2022</b>10:00<p><cite>Ada wrote:</cite>It fell.',
        '2,255 1\n\n**4 May 2022** 10:00\n\nAda wrote: It fell.',
      ],
      'shows what Cloudflare took for an e-mail address': [
        '<pre>npm i <a href="/cdn-cgi/l/email-protection" data-cfemail="0160413d33">[email&#160;protected]</a></pre>',
        '```\nnpm i a@<2\n```',
      ],
      'has the parts that React streams in their places': [
        '<p>Run:</p><template id="B:0"></template><p>Done.</p><div hidden id="S:0"><pre>open</pre><template id="P:1"></template></div>' +
          '<div hidden id="S:1"><p>Wait.</p></div><div hidden id="S:2">End<template id="B:2"></template></div>',
        'Run:\n\n```\nopen\n```\n\nWait.\n\nDone.\n\nEnd',
      ],
      'leaves a table of navigation to be scored': [
        '<div role=navigation><table><tr><th>Rivers<th>Lakes<tr><td>Wend<td>Mere</table></div>',
        'Rivers\n\nLakes\n\nWend\n\nMere',
      ],
      "leaves a consent dialog's table to be scored, but not a policy's": [
        ['cookie-modal', 'cookie-policy']
          .map(
            (name) =>
              `<div class=${name}><table><tr><th>Name<th>Life<tr><td>id<td>1 day</table></div>`,
          )
          .join(''),
        'Name\n\nLife\n\nid\n\n1 day\n\n| Name | Life |\n| --- | --- |\n| id | 1 day |',
      ],
      'takes only the origin from an address that is the home page': [
        '<meta property=og:url content=https://post.example/><a href=/a>a</a> <a href=b>b</a> <a href=//c.example/>c</a>',
        '[a](https://post.example/a) [b](b) [c](https://c.example/)',
      ],
    }));

  describe('from a documentation site', () =>
    converts({
      'has no permalink after a caption': [
        '<figure><figcaption>The lock<a class=headerlink href=#id1>\uf0c1</a></figcaption></figure>',
        'The lock',
      ],
      'does not link a heading to itself': [
        '<h2 id=gates><a href=#gates>Gates</a></h2><h2 id=weirs><a href=#sluices>Weirs</a></h2>',
        '## Gates\n\n## [Weirs](#sluices)',
      ],
      'names the language of code once': [
        '<div class=language-js><span class=lang>js</span><pre>open()</pre></div>',
        '```js\nopen()\n```',
      ],
      'keeps a label that the fence does not give': [
        '<div><span class=lang>js</span><pre>open()</pre></div>',
        'js\n\n```\nopen()\n```',
      ],
      'puts no hidden space before a full stop': [
        '<p>See <a href=/a>locks</a><span style="display:none"><a href=/b> </a></span>. Then go.',
        'See [locks](/a). Then go.',
      ],
    }));

  describe('with faulty HTML', () =>
    converts({
      'closes paragraphs, items, terms and cells': [
        '<p>a<p>b<ul><li>c<li>d</ul><dl><dt>e<dd>f</dl><table><th>g<th>h<tr><td>1<td>2</table>',
        'a\n\nb\n\n- c\n- d\n\ne\n\nf\n\n| g | h |\n| --- | --- |\n| 1 | 2 |',
      ],
      'carries unclosed formatting on, but not into a cell': [
        '<p><b>a<p>b<table><td>c</table></b><p>d',
        '**a**\n\n**b**\n\nc\n\nd',
      ],
      'untangles formatting and blocks': [
        '<b>a<p>b</b> c</p><i>d <b>e</i> f</b>',
        '**a**\n\n**b** c\n\n*d **e*** **f**',
      ],
      'ends a link at the next': ['<a href=/a>a <a href=/b>b</a> c', '[a](/a) [b](/b) c'],
      'ignores stray end tags': ['<ul><li>a</span></div></td> b</body></html> c</ul>', '- a b c'],
      'puts what is in no cell before the table': ['<table><tr><td>a</td>b</tr></table>', 'b\n\na'],
      'leaves a drawing that is not closed': ['<svg><path d="M0"><title/><p>a', 'a'],
      'reads past a script that writes a script': [
        '<script><!--\ndocument.write("<script>a()</script>");\n--></script>b<STYLE>p>q{}</STYLE >',
        'b',
      ],
      'drops a tag that is cut off': ['a &amp b &eacute;<img src="c', 'a & b é'],
    }));

  describe('formulas', () =>
    converts({
      'are not escaped, and appear once': [
        `So <span class=mwe-math-element><span style="display:none">${tex('{\\displaystyle a_{ij}*b_{j}}')}</span><img src=f.svg alt=f></span> and ` +
          `<span class=katex><span class=katex-mathml>${tex('x_1')}</span><span class=katex-html>x1</span></span>.`,
        'So $a_{ij}*b_{j}$ and $x_1$.',
      ],
      'stand alone if displayed': [
        `<p>Then ${tex('a\n+ b % sum\n', 'block')} holds.`,
        'Then\n\n$$a + b$$\n\nholds.',
      ],
      'are taken from MathJax 2 once': [
        'If <span class=MathJax_Preview>n</span><span class=MathJax><nobr>n2</nobr></span><script type="math/tex">n^2</script>',
        'If $n^2$',
      ],
      "are read from MathJax's SVG": [
        'If <mjx-container><svg><g data-mml-node=math><g data-mml-node=msubsup><g data-mml-node=mi><use data-c="1D465"/></g>' +
          '<g data-mml-node=mn><use data-c="32"/></g><g data-mml-node=mn><use data-c="30"/></g></g></g></svg></mjx-container>',
        'If $x_{0}^{2}$',
      ],
      "are read from KaTeX's HTML": [
        'If <span class=katex><span class=katex-html><span class=mfrac><span class=vlist><span>4</span><span></span><span>3</span></span></span>' +
          '<span class=mord><span>y</span><span class=msupsub><span class=vlist-t><span class=vlist><span>2</span></span></span></span></span></span></span>',
        'If $\\frac{3}{4} y^{2}$',
      ],
      'are read from an attribute or a picture': [
        'If <span data-formula="v=d/t"><svg></svg></span> or <img class=latex src=a.png alt="t_0">',
        'If $v=d/t$ or $t_0$',
      ],
      'are found in the text, unlike prices': [
        'For $5 or $6_a, \\(a_{i}\\) is $b_{i}*c_{j}$.',
        'For $5 or $6_a, $a_{i}$ is $b_{i}*c_{j}$.',
      ],
      'keep the numbers of faulty MathML apart': [
        'If <math><msup><mn>1</mn><mn>2</mn><mn>3</mn></msup></math>',
        'If $1 2 3$',
      ],
      'make no tag, and end no cell': [
        `<table><th>a<th>b<tr><td>${tex('|x|&lt;y>z')}<td>c</table>`,
        '| a | b |\n| --- | --- |\n| $\\vert x\\vert < y>z$ | c |',
      ],
    }));

  describe('numbers', () =>
    converts({
      'keep what is raised or lowered': [
        '101<sub>2</sub> x<sup>2</sup> 10<span style="vertical-align:super">-3</span> e<sup>i+1</sup> v<sub>max</sub> H<sub>2</sub>O',
        '101₂ x² 10^-3 e^(i+1) v_max H₂O',
      ],
      'leave ordinals, signs and cents plain': [
        '4<sup>th</sup> Weir<sup>®</sup> $19<sup>99</sup>',
        '4th Weir® $19.99',
      ],
      'are parted from a fraction': [
        '2<sup>3</sup>/<sub>4</sub> or 5<span class=frac><span class=num>1</span><span class=sr-only>/</span><span class=den>8</span></span>',
        '2 3/4 or 5 1/8',
      ],
    }));

  describe('code', () =>
    converts({
      'has a line for each element that is one': [
        '<pre><span class=line>// a</span><span class=line></span><span class=line>b</span>\n<span class=line>c\n</span><span class=line>d</span></pre>',
        '```\n// a\n\nb\nc\nd\n```',
      ],
      'loses its line numbers and buttons, but not its own numbers': [
        '<pre><button>Copy</button><span class=lineno>1</span>a\n<span style="user-select:none"> 2</span><span class=mi>3</span></pre>',
        '```\na\n3\n```',
      ],
      'loses a column of line numbers': [
        '<table><td><pre>1\n2</pre><td><pre>a\n b</pre></table>',
        '```\na\n b\n```',
      ],
      'keeps its indentation without a pre': [
        '<div><code>a:\n  b</code></div>Use <code>c\nd</code>',
        '```\na:\n  b\n```\n\nUse `c d`',
      ],
    }));

  describe('lists and tables', () =>
    converts({
      'keep numbers that Markdown cannot count': [
        '<ol reversed><li>a<li>b</ol><ol type=A start=27><li>c</ol><ol style="list-style-type:lower-roman" start=4><li>d</ol>',
        '- (2) a\n- (1) b\n\n- (AA) c\n\n- (iv) d',
      ],
      'tell done tasks from open ones, and from filters': [
        '<ul><li><input type=checkbox checked disabled> a<li><input type=checkbox>b<li><input type=checkbox name=size>c</ul>',
        '- [x] a\n- [ ] b\n- c',
      ],
      'put an early footer last': [
        '<table><tfoot><td>Sum<td>3</tfoot><tbody><th>a<th>b<tr><td>1<td>2</table>',
        '| a | b |\n| --- | --- |\n| 1 | 2 |\n| Sum | 3 |',
      ],
    }));

  describe('words', () =>
    converts({
      'that CSS keeps apart stay apart': [
        '<p><span class=d>May 4, 2021</span><span class=t>6:30 AM</span><p style="display:flex"><b>high</b><u>tide</u>' +
          '<p><span class=label>Wind</span><span class=value>west</span>',
        'May 4, 2021 6:30 AM\n\n**high** tide\n\nWind west',
      ],
      'that an editor cut in two stay whole': [
        '<span class=c1>har</span><span class=c2>bour 20</span><span class=c1>21</span>',
        'harbour 2021',
      ],
      'take in no ruby, unseen text or edit link': [
        '<h2>Locks<span class=mw-editsection>[edit]</span><a href=#locks>¶</a></h2><ruby>水<rp>(<rt>みず<rp>)</ruby>門 opens<span hidden>Tip</span> <span aria-hidden=true>daily</span>.',
        '## Locks\n\n水門 opens daily.',
      ],
      'keep the rest of a paragraph that is folded away': [
        `It rose <span style="display:none">${'and rose '.repeat(10)}again.</span>`,
        `It rose ${'and rose '.repeat(10)}again.`,
      ],
      "put a button's label after its line, unless it is part of the sentence": [
        '<h1>Tides<button>Share</button></h1>The <button>neap</button> tide is low.',
        '# Tides\n\nShare\n\nThe neap tide is low.',
      ],
    }));

  describe('pictures', () =>
    converts({
      'are found wherever a lazy page keeps them': [
        '<p><img src=blank.gif data-actualsrc=a.jpg><p><picture><source srcset="b1.jpg 1x, b2.jpg 2x"><img></picture>' +
          '<p><img src="data:image/gif;base64,R0" alt=c><noscript><img src=c.jpg alt=c></noscript>',
        '![](a.jpg)\n\n![](b2.jpg)\n\n![c](c.jpg)',
      ],
      'are the widest of a set, unless a copy was saved beside the page': [
        '<p><img src=s.jpg srcset="s.jpg 40w, l.jpg 900w"><p><img src=Page_files/b.jpg srcset="b2.jpg 900w">',
        '![](l.jpg)\n\n![](Page_files/b.jpg)',
      ],
      'appear once for all screens': [
        '<div class=desktop-only><img src=wide.jpg alt=Weir></div><div class=mobile-only><img src=narrow.jpg alt=Weir></div><img src=b.jpg>',
        '![Weir](wide.jpg)\n\n![](b.jpg)',
      ],
      'are not taken for placeholders by a word of their name': [
        '<img src=grey-heron.png>',
        '![](grey-heron.png)',
      ],
      'repeat where the page repeats them': [
        '<img src=star.png><img src=star.png>',
        '![](star.png)![](star.png)',
      ],
    }));

  describe('footnotes', () =>
    converts({
      'are paired with their marks': [
        '<p>In 1850<sup id=r1><a href=#n1>[1]</a></sup>(or so).<a href=#n2>*</a><ol><li id=n1><p>A guess.<p>Or two. <a href=#r1>↩</a></ol><div hidden id=n2>Thanks, all.</div>',
        'In 1850[^1]\\(or so).[^2]\n\n[^1]: A guess.\n\n    Or two.\n\n[^2]: Thanks, all.',
      ],
      'lose their own number': [
        'Low.<a name=r href=#_ftn7>7</a><p><a name=_ftn7 href=#r>7</a>. At noon.',
        'Low.[^7]\n\n[^7]: At noon.',
      ],
      'leave the sentence that they are written in': [
        '<p>It fell<span class=sidenote>By a foot.</span> at noon.<p>Then it rose.',
        'It fell[^1] at noon.\n\nThen it rose.\n\n[^1]: By a foot.',
      ],
      'are not made of references to sections': [
        'See <a href=#eq>2</a> and <sup><a href=#s>3</a></sup><p id=eq>A sum.<div id=s><h2>Part</h2></div>',
        'See [2](#eq) and [3]\n\nA sum.\n\n## Part',
      ],
    }));

  it("resolves addresses against the base, the page's own address or the caller's", () => {
    const link = (head: string, baseUrl?: string) =>
      convertHtml(`${head}<a href=b>b</a>`, { baseUrl }).text;
    const canonical = '<link rel=canonical href="https://example.org/a/page">';
    assert.equal(link(canonical), '[b](https://example.org/a/b)\n');
    assert.equal(link(`${canonical}<base href="/c/">`), '[b](https://example.org/c/b)\n');
    assert.equal(
      link('<meta property=og:url content="https://example.org/d/">'),
      '[b](https://example.org/d/b)\n',
    );
    assert.equal(
      link('<!-- saved from url=(0022)https://example.org/e/ -->'),
      '[b](https://example.org/e/b)\n',
    );
    assert.equal(link(canonical, 'https://example.net/'), '[b](https://example.net/b)\n');
  });

  it('is the same in plain text', () =>
    assert.equal(
      convertHtmlToText(
        `<p>So ${tex('a_{i}*[b]*c\\,')} is x<sup>2</sup>.<sup><a href=#n>1</a></sup>${tex('y_1', 'block')}<ul><li><input type=checkbox checked>d</ul><p id=n>A <i>note</i>.`,
      ),
      'So $a_{i}*[b]*c\\,$ is x².[1]\n\n$$y_1$$\n\n- [x] d\n\n[1] A note.\n',
    ));
});
