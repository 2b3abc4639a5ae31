import { difference } from 'es-toolkit';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parseDocument } from '../../src/text/formats';
import { useDetector } from '../support/detector';

/** Model-written and model-labelled. ⟦…⟧ is noise, and ⟪…⟫ may go or stay. */
const BODIES = readFileSync('test/fixtures/mail/bodies.txt', 'utf8')
  .replaceAll('\r', '')
  .split(/^==== .*\n/m)
  .slice(1);
const MARKS = /[⟦⟧⟪⟫]/g;

describe('the body of a message', () => {
  const { scan, clean, check } = useDetector();
  const strip = (text: string) => clean(text, 'mail');

  it('keeps small print that its writer goes on after', async () => {
    const notice = 'This email is confidential and intended solely for the addressee.';
    const cited = `Here is the new footer.\n\n${notice}\n\nTell me when it is live.\n`;
    assert.equal(await strip(cited), cited);
    assert.equal(await strip(`${cited}\n${notice}\n`), cited);
  });

  it('loses most notices, and of what its writer wrote at most two known lines', async () => {
    for (const lineEnd of ['\n', '\r\n']) {
      const [lost, removed]: [string[], boolean[]] = [[], []];
      for (const body of BODIES) {
        const marked = body.replaceAll('\n', lineEnd);
        const { findings } = await scan(marked.replace(MARKS, ''), 'mail');
        let start = 0;
        for (const stretch of marked.split(/(?=[⟦⟪])|(?<=[⟧⟫])/)) {
          const words = [...stretch.replace(MARKS, '').matchAll(/\S+/g)];
          const gone = words.filter(({ index }) =>
            findings.some((span) => span.start <= start + index && start + index < span.end),
          );
          start += stretch.replace(MARKS, '').length;
          if (stretch.startsWith('⟦')) removed.push(gone.length > 0);
          else if (!stretch.startsWith('⟪') && gone.length > 0) lost.push(gone.join(' '));
        }
      }
      // The last lines of a receipt and of a password reset read like footers, and may be lost.
      const known = [
        'Questions? Reply to this email or call 020 7946 0111.',
        'You are receiving this email because a password reset was requested for your account.',
      ];
      assert.deepEqual(difference(lost, known), []);
      assert.ok(removed.filter(Boolean).length >= 0.6 * removed.length);
    }
  });

  it("loses a mail system's banner", () =>
    check(
      '⟦WARNING: This message is from an external sender. Take care with links and attachments.⟧\n\nHi Wen,\n\nThe gates open at six.\n\nBo\n',
      'mail',
    ));

  it('is scored without what its sender quotes, forwards or lists', () => {
    const text = `Hi Wen,\n\n- Read more\n\nBo\n\n> Sent from my iPhone\n\n---- Forwarded message\nAdvertisement\n`;
    assert.deepEqual(
      parseDocument(text, 'mail', { findsPatterns: true }).text.trim().split(/\n+/),
      ['Hi Wen,', 'Bo'],
    );
  });

  it('is scored without the rule above a message that Outlook quotes', () => {
    const text = `Approved.\n${'_'.repeat(32)}\nFrom: Wen\nSent: Monday\n\nMay I?\n`;
    assert.equal(parseDocument(text, 'mail', { findsPatterns: true }).text.trim(), 'Approved.');
  });

  for (const typed of ['PS bring the ladder', 'p.p.s. key under mat', 'PD: trae pan']) {
    it(`keeps what is typed under a phone's line: ${typed}`, () =>
      check(`On my way\n\n⟦Sent from my iPhone⟧\n${typed}\n`, 'mail'));
  }

  it("loses a mail program's line", async () =>
    assert.equal(await strip('Yes.\n\nSent from my iPhone\n'), 'Yes.\n'));
});
