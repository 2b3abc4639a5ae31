import fc from 'fast-check';
import assert from 'node:assert/strict';
import { BUILT_IN_POOLS } from '../../src/research/injection/builtInPools';
import { injectNoise, type Noisy } from '../../src/research/injection/inject';
import { NOISE_KINDS, poolItems } from '../../src/research/injection/noisePools';
import { countTokens } from '../../src/research/injection/tokens';
import { Random } from '../../src/research/random';
import { removeSpans } from '../../src/text/removal';

const piecesOf = ({ text, spans }: Noisy) => spans.map(({ start, end }) => text.slice(start, end));
const inject = (
  text: string,
  amount: number,
  seed = 'seed',
  format: 'text' | 'markdown' = 'text',
) => injectNoise(text, { kind: 'code', pool: ['x y z w'], amount, format }, new Random(seed));

describe('injecting noise', () => {
  const prose = 'One two three four. '.repeat(90).trim();

  it('counts a word, a symbol and a whole emoji as one token each', () => {
    assert.equal(countTokens('Cafe\u0301 a.b 👩‍👩‍👧 🇫🇷'), 6);
  });

  it('adds the amount asked for, the same for a seed', () => {
    assert.deepEqual(piecesOf(inject(prose, 0.1)), Array(10).fill('x y z w.'));
    assert.deepEqual(inject(prose, 0.1), inject(prose, 0.1));
    assert.notDeepEqual(inject(prose, 0.1), inject(prose, 0.1, 'another'));
  });

  it('refuses subtitles, whose timing lines it would break', () => {
    const injection = { kind: 'url', pool: BUILT_IN_POOLS.url, amount: 0.5, format: 'subtitles' };
    assert.throws(() => injectNoise(prose, injection, new Random('a')), /not to subtitles/);
  });

  it('stays inline, and gives spans whose removal restores the text', () => {
    const text = `${prose}\r\nAnn: no full stop 😀\r\nBob: none here\r\n\r\n${prose}\r\n`;
    const amounts = fc.constantFrom(0.05, 0.1, 0.25, 0.5);
    const property = fc.property(
      fc.constantFrom(...NOISE_KINDS),
      amounts,
      fc.string(),
      (kind, amount, seed) => {
        const noisy = injectNoise(
          text,
          { kind, pool: BUILT_IN_POOLS[kind], amount },
          new Random(seed),
        );
        const pieces = piecesOf(noisy);
        assert.equal(removeSpans(noisy.text, noisy.spans, 'text'), text);
        assert.equal(noisy.text.split('\n').length, text.split('\n').length);
        assert.ok(pieces.every((piece) => piece.endsWith('.')));
        assert.ok(
          Math.abs(countTokens(pieces.join(' ')) / countTokens(noisy.text) - amount) < 0.015,
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('uses every boundary equally often, in lines that lack a full stop too', () => {
    const counts = new Map<number, number>();
    for (let seed = 0; seed < 800; seed++) {
      const [{ start }] = inject('Ann: hi\nBob: Hello there.\nAnn: Bye now.', 0.1, `${seed}`).edits;
      counts.set(start, (counts.get(start) ?? 0) + 1);
    }
    assert.deepEqual(
      [...counts.keys()].sort((a, b) => a - b),
      [0, 8, 25, 39],
    );
    for (const count of counts.values()) assert.ok(Math.abs(count - 200) < 45, `${count}`);
  });

  it('leaves headings, bullets and code blocks standing', () => {
    const text = '# Why?\n\n- one\n- two\n\n```\nrun. stop.\n```\n\nThe end.\n';
    assert.ok(inject(text, 0.9, 'seed', 'markdown').text.startsWith(text.slice(0, -10)));
  });

  it('adds nothing to an empty text, or at amount 0', () => {
    assert.deepEqual(inject('', 0.5), { text: '', spans: [], edits: [] });
    assert.equal(inject(prose, 0).text, prose);
  });

  it('reads a pool by lines, or by sentences for random sentences', () => {
    assert.deepEqual(poolItems('code', '  a. B\r\n\r\nc\t= 1\n'), ['a. B', 'c = 1']);
    assert.deepEqual(poolItems('randomsent', 'It rained. We left.'), ['It rained.', 'We left.']);
  });
});
