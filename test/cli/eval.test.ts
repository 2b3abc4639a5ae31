import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseLines, useFolder } from '../support/cli';
import { lockDiary } from '../support/lockDiary';

const run = (...args: string[]) =>
  spawnSync(process.execPath, ['dist/cli.js', 'eval', '--device', 'cpu', ...args], {
    encoding: 'utf8',
  });

function measure(...args: string[]) {
  const { stdout, status, stderr } = run(...args, '--data', 'samples/eval', '--format', 'json');
  assert.equal(status, 0, stderr);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return Object.fromEntries(rows.map(({ name, figures }) => [name, figures]));
}

describe('winnow eval FILE --fit', () => {
  const path = useFolder();

  it('fits on four fifths of the distinct texts, and measures AUC and recovery on the rest', () => {
    const rows = lockDiary(60, 8).map((text) => JSON.stringify({ text, summary: 'A lock.' }));
    writeFileSync(path('rows.jsonl'), [...rows, ...rows].join('\n'));
    const flags =
      '--fit --method rmd --methods rmd --noise url --amounts 0.5 --limit 3 --format json';
    const summarizer = ['--summarizer', 'test/fixtures/tiny-t5', '--max-tokens', '4'];
    const { status, stdout, stderr } = run(
      path('rows.jsonl'),
      ...flags.split(' '),
      ...summarizer,
      '--cache',
      path('cache'),
    );
    assert.equal(status, 0, stderr);
    assert.match(stderr, /48 texts to fit on, and 12 held out/);
    const lines = parseLines(stdout);
    assert.equal(lines[0].table, 'Overall AUC, rows.jsonl');
    assert.ok(lines[0].figures.url > 0.9);
    assert.ok(lines.some(({ table }) => table === 'Recovery of ROUGE-1'));
  });

  it('leaves out the methods that a small file cannot fit', () => {
    writeFileSync(
      path('few.jsonl'),
      lockDiary(20, 24)
        .map((text) => JSON.stringify({ text }))
        .join('\n'),
    );
    const flags = '--fit --only auc --noise url --amounts 0.5 --limit 1 --format json'.split(' ');
    const { status, stdout, stderr } = run(path('few.jsonl'), ...flags, '--cache', path('cache'));
    assert.equal(status, 0, stderr);
    assert.match(stderr, /too few texts to fit lo-sent and lo-tok/);
    const methods = new Set(parseLines(stdout).map(({ name }) => name.split(',')[0]));
    assert.deepEqual([...methods].sort(), ['context', 'md', 'rmd', 'sent']);
  });
});

describe('winnow eval', () => {
  it('measures the sample, where cleaning beats keeping everything', () => {
    const rows = measure('--cases', 'samples/eval/cases');
    assert.equal(rows['sample articles'].recall, 1);
    assert.ok(rows['sample articles'].f1 > rows['sample articles, keep all'].f1);
    assert.deepEqual(rows.sample, { flagged: 0 });
    assert.equal(rows['sample from HTML'].recall, 1);
    assert.ok(rows['sample from HTML'].f1 > rows['sample converted, keep all'].f1);
    assert.deepEqual(rows['marked from HTML'], { contentKept: 1, noiseRemoved: 1 });
    assert.deepEqual(rows['marked converted, keep all'], { contentKept: 1, noiseRemoved: 0 });
    assert.deepEqual(rows.notes, { flagged: 0, untouched: 1 });
    assert.deepEqual(rows.url, { contentKept: 1, noiseRemoved: 1 });
    assert.ok(rows['url, amount 0.5'].noiseRemoved > 0.5);
    assert.deepEqual(rows.bridge, { noiseRemoved: 1, contentLost: 0 });
    assert.deepEqual(rows['bridge with an off-topic finding'], { share: 0 });
    assert.deepEqual(rows.all, { contentKept: 1, noiseRemoved: 1 });
  });

  it('measures the settings that it is given', () => {
    const rows = measure(
      '--threshold',
      '0',
      '--only',
      'articles',
      'clean',
      'authored',
      'extracted',
      'mixed',
    );
    assert.deepEqual(rows.bridge, { noiseRemoved: 1, contentLost: 1 });
    assert.equal(rows['plain text, page anywhere'].flagged, 1);
    assert.equal(rows['Markdown, page anywhere'].untouched, 0);
    assert.equal(rows['sample articles'].recall, 0);
    assert.deepEqual(rows.sample, { flagged: 1 });
    assert.deepEqual(rows.notes, { flagged: 1, untouched: 0 });
  });

  it('leaves out the slow measures if it is to be brief', () => {
    const names = (...args: string[]) =>
      Object.keys(measure('--only', 'html', 'authored', ...args));
    const [all, brief] = [names(), names('--brief')];
    assert.deepEqual(
      all.filter((name) => !brief.includes(name)),
      [
        'marked from plain text',
        'sample from plain text',
        'notes: new lines that flag an earlier one',
      ],
    );
  });

  it('measures AUC on a dataset, keeps the scores, and writes a report in which names stay text', () => {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-eval-'));
    try {
      const [rows, cache, html] = ['<b>.jsonl', 'cache', 'report.html'].map((name) =>
        join(folder, process.platform === 'win32' ? name.replace(/[<>]/g, '') : name),
      );
      copyFileSync('samples/eval/clean/sample.dev.jsonl', rows);
      const args = [
        rows,
        '--only',
        'auc',
        '--methods',
        'md',
        '--noise',
        'emoji',
        '--amounts',
        '0.1',
        '0.5',
        '--cache',
        cache,
      ];
      assert.deepEqual(measure(...args, '--html', html)['md, amount 0.5'], { emoji: 1 });
      assert.doesNotMatch(readFileSync(html, 'utf8'), /<b>\.jsonl|<script|https?:/);
      assert.match(readFileSync(html, 'utf8'), /<polyline/);

      // With no scores at all, every token ties.
      for (const name of readdirSync(cache)) writeFileSync(join(cache, name), '[]');
      assert.deepEqual(measure(...args)['md, amount 0.5'], { emoji: 0.5 });
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it('scores a baseline on the same pages by language, and counts the harmed clean cases', () => {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-eval-'));
    const save = (name: string, rows: object[]): void =>
      writeFileSync(join(folder, name), rows.map((row) => JSON.stringify(row)).join('\n'));
    try {
      const gold = 'one two three four five';
      const page = { html: `<p>${gold}</p>`, text: gold, gold };
      mkdirSync(join(folder, 'html'));
      save(
        'html/a.dev.jsonl',
        ['en', 'de', 'fr', 'ja'].map((lang, id) => ({ ...page, id, lang })),
      );
      const kept = [gold, 'one two three four', gold, ''].map((text, id) => ({
        set: 'a',
        id,
        text,
      }));
      save('other.json', kept);
      writeFileSync(join(folder, 'clean.txt'), 'The ferry leaves at noon on most days.');
      writeFileSync(join(folder, 'noisy.txt'), 'The ferry is late. ⟦Share this!⟧');
      const args = ['--data', folder, '--baseline', `other=${join(folder, 'other.json')}`];
      const { stdout } = run(...args, '--cases', folder, '--threshold', '0');
      assert.match(stdout, /a by other +1 +1\.0000 +1\.0000 +1\.0000 +0\.0000/);
      assert.match(stdout, /a by other, German +1 +0\.6667 +1\.0000 +0\.5000 +1\.0000/);
      assert.match(stdout, /a by other, other languages +2 +0\.6667 +1\.0000 +0\.5000 +0\.5000/);
      assert.match(stdout, /clean cases that lost anything +1 +1\.0000/);

      save('other.json', kept.slice(1));
      assert.match(run(...args).stderr, /other\.json lacks the page "0" of a/);
      assert.match(run('--data', folder, '--baseline', 'other').stderr, /NAME=FILE/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it('says what a part that was asked for lacks', () => {
    const lack = /Nothing to measure for tuning: it needs three pages of one "site"/;
    const alone = run('--data', 'samples/eval', '--only', 'tuning');
    assert.equal(alone.status, 2);
    assert.match(alone.stderr, lack);
    const withAnother = run('--data', 'samples/eval', '--only', 'tuning', 'extracted');
    assert.equal(withAnother.status, 0);
    assert.match(withAnother.stderr, lack);
  });

  it('passes over extracted articles with no labels, and refuses labels that miss a line', () => {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-eval-'));
    try {
      mkdirSync(join(folder, 'extracted'));
      writeFileSync(join(folder, 'extracted/a.dev.jsonl'), '{"text":"a"}');
      assert.match(run('--data', folder).stderr, /Nothing to measure/);
      writeFileSync(join(folder, 'extracted/b.dev.jsonl'), '{"text":"a\\nb","labels":[0]}');
      assert.match(run('--data', folder).stderr, /line 1: "labels" needs one label for each line/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it('names the line and the field of a bad row, and a split with no data', () => {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-eval-'));
    try {
      mkdirSync(join(folder, 'pages'));
      writeFileSync(
        join(folder, 'pages/a.dev.jsonl'),
        '\ufeff{"text":"a","gold":"a"}\r\n\r\n{"text":"b"}',
      );
      const { status, stderr } = run('--data', folder);
      assert.equal(status, 2);
      assert.match(stderr, /a\.dev\.jsonl, line 3: "gold" is missing/);
      assert.match(run('--data', folder, '--split', 'test').stderr, /Nothing to measure/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
