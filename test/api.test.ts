import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

const SAMPLE = 'samples/article.md';

describe('the API', () => {
  const { Winnow } = createRequire(__filename)('winnow-text');

  it('cleans as the command line does, through its example', () => {
    const example = spawnSync(process.execPath, ['examples/api/clean.mjs', SAMPLE], {
      encoding: 'utf8',
    });
    assert.match(example.stderr, /boilerplate: /);
    assert.equal(
      example.stdout,
      String(execFileSync(process.execPath, ['dist/cli.js', 'clean', SAMPLE])),
    );
  });

  it('gives offsets that slice the input, keeps what it is told to, and refuses a bad option', async () => {
    const winnow = new Winnow({ device: 'cpu', threads: 1 });
    try {
      const text = 'The tide 🌊 turned. Boats left.';
      const { findings } = await winnow.scan(text, { threshold: 0, keep: ['The tide 🌊 turned.'] });
      assert.deepEqual(
        findings.map(({ start, end }) => text.slice(start, end)),
        ['Boats left.'],
      );
      await assert.rejects(winnow.clean(text, { threshold: 'careful' }), /not one of cautious/);
      await assert.rejects(winnow.clean(text, { threshold: NaN }), /from 0 to 1/);
    } finally {
      winnow.dispose();
    }
  });

  it('repairs text when it tidies, and gives embeddings on request', async () => {
    const winnow = new Winnow({ device: 'cpu', threads: 1 });
    try {
      const options = { tidy: true, method: 'rmd', threshold: 1 };
      const cleaned = await winnow.clean('The lo\u200bck &amp; weir cost Â£5.', options);
      assert.equal(cleaned, 'The lock & weir cost £5.');
      const { sentences, profile } = await winnow.scan('Boats left. It rained.', {
        embeddings: true,
      });
      assert.equal(sentences.length, 2);
      assert.ok(Math.abs(Math.hypot(...sentences[1].embedding) - 1) < 1e-4);
      assert.match(profile, /context\.profile\.json$/);
      await assert.rejects(winnow.scan('A.', { embeddings: true, method: 'lo-sent' }), /use rmd/);
    } finally {
      winnow.dispose();
    }
  });

  it('converts HTML, and counts offsets in the result', async () => {
    const winnow = new Winnow({ device: 'cpu', threads: 1 });
    try {
      const html = '<h1>Tides</h1><p>Boats <i>left</i>.';
      const options = { format: 'html', threshold: 0, keep: ['Boats *left*.'] };
      const { text, findings } = await winnow.scan(html, options);
      assert.equal(text, '# Tides\n\nBoats *left*.\n');
      assert.equal(text.slice(findings[0].start, findings[0].end), '# Tides');
      assert.equal(await winnow.clean(html, { ...options, to: 'text' }), 'Boats left.\n');

      const sourced = { ...options, baseUrl: 'https://port.example/tides' };
      const metadata = { title: 'Tides', url: sourced.baseUrl, site: 'port.example' };
      assert.deepEqual((await winnow.scan(html, sourced)).metadata, metadata);
      assert.match(
        await winnow.clean(html, { ...sourced, frontMatter: true }),
        /^---\ntitle: "Tides"\n[^]*\n---\n\nBoats \*left\*\.\n$/,
      );
      assert.match(
        await winnow.clean(html, { ...sourced, frontMatter: true, tidy: true }),
        /^---\ntitle: "Tides"\n[^]*\n---\n\n# Tides\n\nBoats \*left\*\.\n$/,
      );
    } finally {
      winnow.dispose();
    }
  });
});
