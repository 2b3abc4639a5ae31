import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Measurement } from '../../src/research/evaluation/measurement';
import type { Swap } from '../../src/research/speech/levels';
import { CLI, ENGINE, PROSE, runCli, useFolder } from '../support/cli';
import { copyTinyT5 } from '../support/summarizers';

interface Pair {
  row: number;
  id?: string;
  level: number;
  text: string;
  clean: string;
  summary?: string;
  spans: (Swap & { kind: string })[];
}

const LONG =
  'The old keeper opened the heavy wooden gates, and three small barges carried fresh grain, wet timber and cheap coal past the quiet village.';
const ROWS = [
  { id: 'a', text: LONG, summary: 'Barges pass the village' },
  { id: 'b', text: 'Too short.', summary: 'Short' },
  { id: 'c', text: `😀 ${PROSE}`, summary: 'A barge lies aground' },
];

function parseLines<T>(output: string): T[] {
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as T);
}

describe('speech-recognition noise on the command line', () => {
  const path = useFolder();
  const inject = (...args: string[]) => runCli(['inject', '--kind', 'asr', ...args], path());
  const writeRows = (rows: object[]): void =>
    writeFileSync(path('rows.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));

  it('keeps the dictionary out of every start-up', () => {
    const hasDictionary = (file: string): boolean =>
      readFileSync(file, 'utf8').includes('B OW1 T S');
    assert.ok(hasDictionary('dist/english.js'));
    assert.deepEqual([CLI, ENGINE, 'dist/extension.js'].filter(hasDictionary), []);
  });

  it("changes only a document's words, and reports where", () => {
    const original = `\ufeff😀 ${LONG}\r\n\r\n${LONG}\r\n`;
    writeFileSync(path('a.txt'), original);
    const { stdout } = inject('a.txt', '--level', '2', '--seed', '4');
    assert.equal(stdout.replace(/[a-z]+/gi, 'x'), original.replace(/[a-z]+/gi, 'x'));
    const [{ text, spans }] = parseLines<Pair>(
      inject('a.txt', '--level', '2', '--seed', '4', '--format', 'json').stdout,
    );
    assert.equal(`\ufeff${text}`, stdout);
    assert.deepEqual(
      spans.map(({ kind }) => kind),
      ['asr', 'asr', 'asr', 'asr'],
    );
    const characters = Array.from(text);
    for (const { start, end, original } of spans.toReversed())
      characters.splice(start, end - start, original);
    assert.equal(`\ufeff${characters.join('')}`, original);
  });

  it('writes aligned pairs with clean summaries, and drops a short row from every level', () => {
    writeRows(ROWS);
    const { stdout, stderr } = inject('rows.jsonl', '--level', '0,3');
    const pairs = parseLines<Pair>(stdout);
    assert.deepEqual(
      pairs.map(({ row, id, level, clean, summary }) => ({ row, id, level, text: clean, summary })),
      [0, 2].flatMap((row) => [0, 3].map((level) => ({ row, level, ...ROWS[row] }))),
    );
    assert.deepEqual(
      pairs.map(({ text, clean }) => text === clean),
      [true, false, true, false],
    );
    assert.match(stderr, /kept: 2\. Dropped.*: 1\./);
  });

  it('mixes the levels 0 to 5, from a table with other column names', () => {
    writeFileSync(path('rows.csv'), `body,title\n${`"${LONG}",Barges\n`.repeat(60)}`);
    inject(
      'rows.csv',
      '--level',
      'mixed',
      '--field',
      'body',
      '--summary-field',
      'title',
      '-o',
      'pairs.jsonl',
    );
    const pairs = parseLines<Pair>(readFileSync(path('pairs.jsonl'), 'utf8'));
    assert.deepEqual(new Set(pairs.map(({ level }) => level)), new Set([0, 1, 2, 3, 4, 5]));
    assert.ok(
      pairs.every(({ level, spans, summary }) => spans.length === level && summary === 'Barges'),
    );
  });

  it('says when a word error rate is out of reach', () => {
    writeFileSync(path('a.txt'), 'It is a boat.');
    assert.match(inject('a.txt', '--wer', '0.9').stderr, /word error rate is 0\.250/);
  });

  it('refuses what it cannot do, in one line', () => {
    writeRows([ROWS[1]]);
    writeFileSync(path('a.txt'), LONG);
    const refusals: [string[], RegExp][] = [
      [['a.txt'], /needs --level or --wer/],
      [['a.txt', '--level', '1.5'], /whole number/],
      [['a.txt', '--wer', '15'], /from 0 to 1/],
      [['a.txt', '--level', '1', '--wer', '0.1'], /cannot be used with/],
      [['a.txt', '--level', '1', '--amount', '0.1'], /cannot be used with/],
      [['a.txt', '--level', '1', '--kind', 'url'], /go with --kind asr/],
      [['a.txt', '--level', '1,2'], /--format json/],
      [['rows.jsonl', '--level', '1', '-o', 'rows.jsonl'], /overwrite/],
      [['rows.jsonl', '--level', '1', '-o', 'out.csv'], /JSON Lines/],
      [['rows.jsonl', '--level', '1', '-o', 'out.jsonl'], /No row/],
    ];
    for (const [args, message] of refusals) {
      const { status, stdout, stderr } = inject(...args);
      assert.deepEqual([status, stdout], [2, ''], args.join(' '));
      assert.match(stderr, message);
    }
    assert.ok(!existsSync(path('out.jsonl')));
  });

  it('measures realism, safety and the matrix, and draws a heat map', () => {
    writeRows(ROWS);
    for (const name of ['untuned', 'level-1']) copyTinyT5(path('models', name));
    const parts = ['--only', 'asr-realism', 'asr-safety', 'asr-matrix'];
    const inputs = ['rows.jsonl', '--data', resolve('samples/eval'), '--asr-models', 'models'];
    const { stdout, stderr } = runCli(
      ['eval', ...inputs, ...parts, '--format', 'json', '--html', 'report.html'],
      path(),
    );
    assert.equal(stderr, '');
    const lines = parseLines<Measurement>(stdout);
    const figuresOf = (name: string) => lines.find((line) => line.name === name)!.figures;
    assert.equal(Math.round(figuresOf('sample, all').bySound!), 67);
    assert.equal(figuresOf('sample, one paragraph').misheard, 0);
    assert.equal(figuresOf('matched − untuned')['level 1'], 0);
    assert.match(
      readFileSync(path('report.html'), 'utf8'),
      /aria-label="ROUGE-1 by test level[^]*?<rect /,
    );
  });
});
