import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TEXT =
  'The tide 🌊 turned at noon. Boats left the harbour one by one. By dusk the quay was empty.';

const inject = (args: string[], input?: string) =>
  spawnSync(process.execPath, ['dist/cli.js', 'inject', ...args], { encoding: 'utf8', input });

describe('winnow inject', () => {
  let folder: string;
  const save = (name: string, content: string) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  before(() => (folder = mkdtempSync(join(tmpdir(), 'winnow-inject-'))));
  after(() => rmSync(folder, { recursive: true }));

  it('gives true spans in code points, and the same text for the same seed', () => {
    const args = ['-', '--kind', 'emoji', '--seed', '3'];
    const { text, spans } = JSON.parse(inject([...args, '--format', 'json'], TEXT).stdout);
    const left = Array.from(text as string);
    for (const { start, end, kind } of spans) {
      assert.equal(kind, 'emoji');
      left.fill('', start, end);
    }
    assert.ok(spans.length > 0);
    assert.equal(left.join('').replace(/ +/g, ' ').trim(), TEXT);
    assert.equal(inject(args, TEXT).stdout, text);
    assert.notEqual(inject([...args, '--seed', '4'], TEXT).stdout, text);
  });

  it("draws from the user's source file, and changes only a dataset's text field", () => {
    const pool = save('pool.py', '\ufeffx = depth(1)\r\n\r\n');
    const rows = save(
      'rows.jsonl',
      `{"n": 1.50, "doc": {"body": "${TEXT}"}}\r\n{"n": 2, "doc": {"body": null}}\r\n`,
    );
    const { stdout } = inject([rows, '--kind', 'code', '--field', 'doc.body', '--pool', pool]);
    assert.match(stdout, /x = depth\(1\)\./);
    assert.equal(
      stdout.replace(/(?<=")(x = depth\(1\)\. )+| x = depth\(1\)\./g, ''),
      readFileSync(rows, 'utf8'),
    );
  });

  it('refuses to write over its input, an empty pool and an amount out of range', () => {
    const file = save('a.txt', TEXT);
    for (const [args, message] of [
      [['-o', file], /would overwrite/],
      [['--pool', save('empty.txt', '\n')], /nothing to draw/],
      [['--amount', '1'], /from 0 to 0\.9/],
    ] as const) {
      const { status, stderr } = inject([file, '--kind', 'url', ...args]);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
    assert.equal(readFileSync(file, 'utf8'), TEXT);
  });
});
