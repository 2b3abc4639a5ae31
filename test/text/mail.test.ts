import fc from 'fast-check';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Prose } from '../../src/text/prose';
import { removeSpans } from '../../src/text/removal';

/** Model-written and model-labelled. ⟦…⟧ is noise, and ⟪…⟫ may go or stay. */
const BODIES = readFileSync('test/fixtures/mail/bodies.txt', 'utf8')
  .replaceAll('\r', '')
  .split(/^==== .*\n/m)
  .slice(1);
const MARKS = /[⟦⟧⟪⟫]/g;

function strip(text: string): string {
  return removeSpans(text, new Prose(text, 'mail', true).noise, 'mail');
}

describe('the body of a message', () => {
  it('keeps small print that its writer goes on after', () => {
    const notice = 'This email is confidential and intended solely for the addressee.';
    const cited = `Here is the new footer.\n\n${notice}\n\nTell me when it is live.\n`;
    assert.equal(strip(cited), cited);
    assert.equal(strip(`${cited}\n${notice}\n`), cited);
  });

  it('loses nothing that its writer wrote, and most notices, each whole', () => {
    for (const lineEnd of ['\n', '\r\n']) {
      const fates = BODIES.flatMap((body) => {
        const marked = body.replaceAll('\n', lineEnd);
        const text = marked.replace(MARKS, '');
        const { noise } = new Prose(text, 'mail', true);
        let start = 0;
        return marked.split(/(?=[⟦⟪])|(?<=[⟧⟫])/).flatMap((stretch) => {
          const words = [...stretch.replace(MARKS, '').matchAll(/\S+/g)];
          const gone = words.filter(({ index }) =>
            noise.some((span) => span.start <= start + index && start + index < span.end),
          );
          start += stretch.replace(MARKS, '').length;
          if (!/^[⟦⟪]/.test(stretch)) assert.equal(gone.join(' '), '');
          else assert.ok([0, words.length].includes(gone.length), stretch);
          return stretch.startsWith('⟦') ? [gone.length > 0] : [];
        });
      });
      assert.ok(fates.filter(Boolean).length >= 0.85 * fates.length);
    }
  });

  it('shows the model only narrative, and what reads like a web page', () => {
    const narrative =
      'The lock keeper opened the upper gates at dawn and let three barges through.';
    const text = `Hi Wen,\n\n${narrative} Can you come?\n\nAdvertisement\n\nhttps://example.com/map\n\n- Read more\n\nBo\n\n> ${narrative}\n\n-- \n${narrative}\n`;
    assert.deepEqual(new Prose(text, 'mail', true).text.trim().split(/\n+/), [
      narrative,
      'Advertisement',
    ]);
  });

  it('has no notices left after one clean', () => {
    const lines = BODIES.flatMap((body) => body.match(/⟦[^⟧]*/g) ?? [])
      .flatMap((notice) => notice.slice(1).split('\n'))
      .filter((line) => line.length < 30 || /[.!?]$/.test(line));
    const line = fc.oneof(fc.constantFrom(...lines), fc.constantFrom('', '', 'See you at six.'));
    const property = fc.property(fc.array(line, { maxLength: 10 }), (chosen) => {
      const once = strip(chosen.join('\n'));
      assert.equal(strip(once), once);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is the only kind of text that loses these lines', () => {
    assert.equal(strip('Yes.\n\nSent from my iPhone\n'), 'Yes.\n');
    assert.deepEqual(new Prose('Yes.\n\nSent from my iPhone\n', 'text', true).noise, []);
  });
});
