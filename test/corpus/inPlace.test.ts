import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { JUNK, PAGE, PROSE, runCli, useFolder } from '../support/cli';

type Files = Record<string, string>;

describe('clean --write', () => {
  const inFolder = useFolder();
  const winnow = (line: string) => {
    const device = line.startsWith('restore') ? [] : ['--device', 'cpu'];
    const { status, stdout, stderr } = runCli([...line.split(' '), ...device], inFolder());
    assert.equal(status, 0, stderr);
    assert.equal(stdout, '');
    return stderr;
  };
  /** Folders too, so that an empty work folder shows. */
  const entries = () =>
    readdirSync(inFolder(), { recursive: true, encoding: 'utf8' })
      .map((name) => name.replaceAll(sep, '/'))
      .sort();
  const modeOf = (name: string) => statSync(inFolder(name)).mode;

  describe('on a folder', () => {
    const crlf = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const code = '```\nSign in\nPrivacy Policy\n```\n';
    const untouched: Files = {
      '.winnow.json': '{ "exclude": ["pages/drafts", "**/*.generated.md"] }',
      'pages/.hidden.txt': PAGE,
      'pages/clean.txt': `${PROSE}\n`,
      'pages/drafts/a.txt': PAGE,
      'pages/index.generated.md': PAGE,
      'pages/node_modules/a.txt': PAGE,
      'pages/page.html': PAGE,
      'pages/rows.jsonl': `${JSON.stringify({ text: PAGE })}\n`,
    };
    const original: Files = {
      ...untouched,
      'pages/a.txt': PAGE,
      'pages/junk.txt': JUNK,
      'pages/old/b.md': `${PAGE}\n${code}`,
      'pages/old/windows.txt': crlf(PAGE),
    };
    const cleaned: Files = {
      ...original,
      'pages/a.txt': `${PROSE}\n`,
      'pages/old/b.md': `${PROSE}\n\n${code}`,
      'pages/old/windows.txt': crlf(`${PROSE}\n`),
    };
    const contents = (): Files =>
      Object.fromEntries(
        entries()
          .filter((name) => name !== 'removals.log' && statSync(inFolder(name)).isFile())
          .map((name) => [name, readFileSync(inFolder(name), 'utf8')]),
      );
    beforeEach(() => {
      for (const [name, text] of Object.entries(original)) {
        mkdirSync(dirname(inFolder(name)), { recursive: true });
        writeFileSync(inFolder(name), text);
      }
    });

    it('replaces the noisy documents, keeps one that is all noise, and touches nothing else', () => {
      chmodSync(inFolder('pages/a.txt'), 0o640);
      const stamps = () =>
        [...Object.keys(untouched), 'pages/junk.txt'].map((name) => {
          const { ino, mtimeMs } = statSync(inFolder(name));
          return { name, ino, mtimeMs };
        });
      const state = () => ({ entries: entries(), stamps: stamps(), mode: modeOf('pages/a.txt') });
      const before = state();

      const messages = winnow('clean pages --write');
      assert.deepEqual(contents(), cleaned);
      assert.deepEqual(state(), before);
      assert.match(messages, /No body would be left of pages.junk\.txt, so it was kept/);
      assert.match(
        messages,
        /5 documents: 3 cleaned, 0 emptied, 0 dropped, 0 malformed, .* 2 unch/,
      );
    });

    it('empties that one with --force, and restores every file from the log', () => {
      const expectedEntries = [...entries(), 'removals.log'];
      assert.match(winnow('clean pages --write --force --log removals.log'), /3 cleaned, 1 empt/);
      assert.deepEqual(contents(), { ...cleaned, 'pages/junk.txt': '' });
      assert.deepEqual(entries(), expectedEntries);

      winnow('restore pages --log removals.log --write');
      assert.deepEqual(contents(), original);
      assert.deepEqual(entries(), expectedEntries);
    });
  });

  describe('on a dataset', () => {
    // Each spells something in a way that parsing a row and writing it again would change.
    const jsonl = (menu: string) =>
      `\ufeff{ "z": 1.50, "text" : "${menu}${PROSE.replace('lock', 'l\\u006fck')}", "a": 1e3 }\r\n` +
      '{"id":12345678901234567890,"text":null}\n' +
      '\n' +
      '{broken\n' +
      `{"text":"${PROSE}","note":"caf\\u00e9 \\/ 😀"}\n` +
      `{"text":"${menu}"}\n` +
      `{"title":"Sign in","text":"${menu}${PROSE}"}`;
    const csv = (menu: string) =>
      '\ufeffid;text;note\r\n' +
      `007;"${menu}${PROSE}";"a ""quoted"" café"\r\n` +
      `"8";${PROSE};Sign in\r\n` +
      `9.0;"${menu}${PROSE}";`;
    const menu = `${JUNK}\n\n`;
    const escapedMenu = menu.replaceAll('\n', '\\n');
    const datasets = [
      { name: 'a.jsonl', original: jsonl(escapedMenu), cleaned: jsonl('') },
      { name: 'a.jsonl.gz', original: jsonl(escapedMenu), cleaned: jsonl('') },
      { name: 'a.csv', original: csv(menu), cleaned: csv('') },
    ];

    for (const { name, original, cleaned } of datasets) {
      it(`keeps every other byte of ${name}, and restores it from the log`, () => {
        const isPacked = name.endsWith('.gz');
        const load = () => {
          const bytes = readFileSync(inFolder(name));
          return String(isPacked ? gunzipSync(bytes) : bytes);
        };
        writeFileSync(inFolder(name), isPacked ? gzipSync(original) : original);
        chmodSync(inFolder(name), 0o640);
        const mode = modeOf(name);

        assert.match(winnow(`clean ${name} --write --log removals.log`), / 2 cleaned, /);
        assert.equal(load(), cleaned);
        assert.equal(modeOf(name), mode);
        assert.deepEqual(entries(), [name, 'removals.log']);

        winnow(`restore ${name} --log removals.log --write`);
        assert.equal(load(), original);
        assert.deepEqual(entries(), [name, 'removals.log']);
      });
    }
  });
});
