import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { CLI_MAX_BYTES } from '../../src/base/limits';
import { CLI, JUNK, longText, PAGE, PROSE, runCli, useFolder } from '../support/cli';

describe('the command line', () => {
  const inFolder = useFolder();
  const write = (name: string, content: string | Buffer) =>
    fs.writeFileSync(inFolder(name), content);
  const read = (name: string) => fs.readFileSync(inFolder(name), 'utf8');
  // These tests are about input and output, so they use the method whose verdicts need no context.
  const winnow = (line: string, input?: string | Buffer) =>
    runCli([...line.split(' '), '--method', 'rmd'], inFolder(), { input });
  const jsonLines = (output: string) =>
    output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  describe('scan', () => {
    it('lists findings by line and column, and exits with 1', () => {
      write('a.txt', PAGE);
      const { status, stdout, stderr } = winnow('scan a.txt');
      assert.deepEqual([status, stderr], [1, '']);
      assert.match(stdout, /^a\.txt:3:1 {2}[01]\.\d\d {2}\S+ {2}Sign in$/m);
      assert.match(stdout, /^a\.txt: 6 findings, [\d.]+% of the text\n$/m);
    });

    it('lists no token of a flagged word as kept', () => {
      const args = ['scan', '-', '--all', '--method', 'lo-tok'];
      const input = 'Subscribe to our newsletter today. The keepers wound the clockwork.';
      const { stdout } = runCli(args, inFolder(), { input });
      assert.match(stdout, /^-:1:1 {2}\S+ {2}noise {2}Subscribe\n-:1:11 {2}\S+ {2}kept {2}to\n/);
    });

    it('exits with 0 for clean and for empty text', () => {
      write('empty.txt', '');
      const { status, stdout } = winnow('scan - empty.txt', PROSE);
      assert.deepEqual([status, stdout], [0, '-: no noise found\nempty.txt: no text to judge\n']);
    });

    it('counts code points after the byte order mark in JSON', () => {
      const text = `${PROSE.replace('dawn', 'dawn 🌅')}\r\n\r\nPrivacy Policy\r\n`;
      const [report] = jsonLines(winnow('scan - --format json --all', `\ufeff${text}`).stdout);
      const { start, end, ...finding } = report.findings.at(-1);
      assert.equal([...text].slice(start, end).join(''), 'Privacy Policy');
      assert.deepEqual(Object.keys(finding), ['text', 'kind', 'score', 'reason']);
      const last = report.sentences.at(-1);
      assert.deepEqual([last.start, last.end], [start, end]);
      assert.ok(Math.abs(last.rmd - (last.mdIn - last.mdBackground)) < 1e-3);
    });

    it("scans a folder's text and Markdown in order, and goes on past a bad file", () => {
      fs.mkdirSync(inFolder('docs', 'more'), { recursive: true });
      for (const name of ['b.md', 'a.txt', 'more/c.TXT', 'skipped.js']) write(`docs/${name}`, PAGE);
      const { status, stdout, stderr } = winnow('scan missing.txt docs --format json');
      const expected = ['a.txt', 'b.md', 'more/c.TXT'].map((name) => join('docs', name));
      assert.deepEqual(
        jsonLines(stdout).map(({ path }) => path),
        expected,
      );
      assert.match(
        stderr,
        /^winnow: Not read: 1 file\..*skipped\.js\.\nwinnow: Cannot read missing.txt: no such file or directory.\n/,
      );
      assert.match(
        stderr,
        /\nwinnow: docs: 3 documents: 3 with noise, .*\nwinnow: docs: Noise is .*\n$/,
      );
      assert.equal(status, 2);
    });

    it('honours --threshold, --kinds and --input-format', () => {
      const count = (flags: string, text: string) =>
        jsonLines(winnow(`scan - --format json ${flags}`, text).stdout)[0].findings.length;
      assert.equal(count('--threshold 0', PAGE), 8);
      assert.equal(count('--threshold 0 --kinds emoji,code', PAGE), 0);
      assert.equal(count('--threshold 0 --input-format markdown', '```\nSign in\n```\n'), 0);
    });

    it("does not pass the document's control characters to the terminal", () => {
      const { stdout } = winnow('scan - --threshold 0', 'Click \u001b[2J here \u202e now');
      assert.ok(stdout.includes('Click \\u001b[2J here \\u202e now'), stdout);
    });

    it('stops quietly when its reader closes the pipe', async () => {
      write('a.txt', longText(2000));
      const args = [CLI, 'scan', 'a.txt', '--all', '--method', 'rmd', '--device', 'cpu'];
      const child = spawn(process.execPath, args, { cwd: inFolder() });
      child.stdout.destroy();
      const [stderr, [status]] = await Promise.all([readAll(child.stderr), once(child, 'exit')]);
      assert.equal(stderr, '');
      assert.ok(status === 0 || status === 1);
    });
  });

  describe('clean', () => {
    const kept = `${PROSE.replace('breakfast', 'the café opened')}\r\n`;
    const page = `${JUNK.replaceAll('\n', '\r\n')}\r\n\r\n${kept}`;
    const encoders: Record<string, (text: string) => Buffer> = {
      'utf-8': (text) => Buffer.from(`\ufeff${text}`),
      'utf-16le': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      'utf-16be': (text) => Buffer.from(text, 'utf16le').swap16(),
      'windows-1252': (text) => Buffer.from(text, 'latin1'),
    };
    for (const [encoding, encode] of Object.entries(encoders)) {
      it(`keeps every other byte in ${encoding}`, () => {
        const { status, bytes } = winnow(`clean - --encoding ${encoding}`, encode(page));
        assert.deepEqual([status, bytes], [0, encode(kept)]);
      });
    }

    it('writes to -o and leaves the input', () => {
      write('a.txt', PAGE);
      assert.equal(winnow('clean a.txt -o b.txt').stdout, '');
      assert.deepEqual([read('a.txt'), read('b.txt')], [PAGE, `${PROSE}\n`]);
    });

    it('writes in place through a link, keeping the mode', () => {
      write('a.txt', PAGE);
      fs.chmodSync(inFolder('a.txt'), 0o640);
      const { mode } = fs.statSync(inFolder('a.txt'));
      fs.symlinkSync('a.txt', inFolder('link.txt'));
      assert.equal(winnow('clean link.txt --write').status, 0);
      assert.equal(read('a.txt'), `${PROSE}\n`);
      assert.equal(fs.statSync(inFolder('a.txt')).mode, mode);
      assert.ok(fs.lstatSync(inFolder('link.txt')).isSymbolicLink());
      assert.deepEqual(fs.readdirSync(inFolder()), ['a.txt', 'link.txt']);
    });

    it('empties a file only with --force', () => {
      write('a.txt', JUNK);
      for (const flags of ['--write', '-o ./a.txt']) {
        const { status, stderr } = winnow(`clean a.txt ${flags}`);
        assert.deepEqual([status, read('a.txt')], [2, JUNK]);
        assert.match(stderr, /--force/);
      }
      assert.equal(winnow('clean a.txt --write --force').status, 0);
      assert.equal(read('a.txt'), '');
    });

    it('does not overwrite a file that changed during the scan', () => {
      write('a.txt', PAGE);
      // The engine starts before the file is read, so the edit waits until it is sent the text.
      write(
        'edit.cjs',
        `const { emit } = process;
        process.emit = function (event, message, ...rest) {
          if (event === 'message' && JSON.stringify(message).includes('lock keeper'))
            require('fs').writeFileSync('a.txt', 'Edited.');
          return emit.call(this, event, message, ...rest);
        };`,
      );
      const env = { NODE_OPTIONS: '--require ./edit.cjs' };
      const result = runCli(['clean', 'a.txt', '--write', '--method', 'rmd'], inFolder(), { env });
      assert.match(result.stderr, /changed while it was being scanned/);
      assert.deepEqual([result.status, read('a.txt')], [2, 'Edited.']);
    });
  });

  describe('given bad input', () => {
    const latin1 = Buffer.from(`${PAGE}Café`, 'latin1');
    const cases: [string, RegExp, Buffer?][] = [
      ['clean a.txt --write', /not valid utf-8.*--encoding/, latin1],
      ['clean a.txt --write', /is a zip file/, Buffer.from([0x50, 0x4b, 3, 4, 0, 0])],
      ['clean a.txt --write', /is binary/, Buffer.from('GIF89a\0\0')],
      ['clean a.txt --write --profile a.txt', /profile a\.txt is damaged/],
      ['clean a.txt --write --profile none', /Cannot read the profile none/],
      ['clean a.txt --encoding klingon', /klingon is unknown/],
      ['clean a.txt -o none/b.txt', /Cannot write none\/b\.txt/],
      ['clean a.txt --write -o b.txt', /cannot be used with/],
      ['clean - --write', /--write needs a regular file/],
      ['scan page.xml', /\.xml files are not supported/],
      ['clean .', /is a folder\. Give -o/],
      ['scan a.txt --treshold 1', /unknown option '--treshold'/],
      ['scan a.txt --threshold 50', /from 0 to 1/],
      ['scan a.txt --kinds ads', /The kinds are/],
      ['scan - -', /only once/],
    ];
    for (const [line, message, content = Buffer.from(PAGE)] of cases) {
      it(`answers "${line}" with one line matching ${message}`, () => {
        write('a.txt', content);
        const { status, stdout, stderr } = winnow(line);
        assert.deepEqual([status, stdout], [2, '']);
        assert.match(stderr, /^winnow: .+\n$/);
        assert.match(stderr, message);
        assert.deepEqual(fs.readFileSync(inFolder('a.txt')), content);
      });
    }

    it('refuses an oversized file', () => {
      write('a.txt', '');
      fs.truncateSync(inFolder('a.txt'), CLI_MAX_BYTES + 1);
      const { status, stderr } = winnow('scan a.txt');
      assert.equal(status, 2);
      assert.match(stderr, /over the limit of 50 MB/);
    });
  });
});
