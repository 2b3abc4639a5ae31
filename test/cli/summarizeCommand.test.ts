import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { globSync } from 'tinyglobby';
import { rouge } from '../../src/research/measures/rouge';
import { CLI, PAGE, PROSE, runCli, useFolder } from '../support/cli';
import { startMockHub } from '../support/mockHub';
import { TINY_T5, TINY_T5_SUMMARIES } from '../support/summarizers';

const [NOISY, CLEAN] = [TINY_T5_SUMMARIES[PAGE.trim()], TINY_T5_SUMMARIES[PROSE]];

describe('winnow summarize', () => {
  const path = useFolder();
  const summarize = (args: string[], input = PAGE) =>
    runCli(['summarize', '--device=cpu', `--summarizer=${TINY_T5}`, ...args], path(), { input });

  it('marks what cleaning changes, and measures both summaries', () => {
    writeFileSync(path('reference.txt'), CLEAN);
    const { status, stdout } = summarize(['-', '--reference=reference.txt']);
    assert.equal(status, 0);
    const [before, after, outcome, table] = stdout.split('\n\n');
    assert.match(before, /\[-.+-\]/);
    assert.equal(before.replace(/\[-(.+?)-\]/g, '$1'), `Before cleaning\n  ${NOISY}`);
    assert.equal(after.replace(/\{\+(.+?)\+\}/g, '$1'), `After cleaning\n  ${CLEAN}`);
    assert.match(outcome, /^Removing 6 findings \(\d+% of the text\) changes the summary\.$/);
    const points = (100 * rouge(NOISY, CLEAN).rouge1).toFixed(1);
    assert.match(table, new RegExp(`^ROUGE-1 +${points} +100\\.0 +\\+`, 'm'));
  });

  it('gives the same as JSON for files saved on Windows, and leaves them alone', () => {
    const saved = `\ufeff${PAGE.replaceAll('\n', '\r\n')}`;
    writeFileSync(path('page.txt'), saved);
    const { stdout } = summarize(['page.txt', '--format=json', '--reference=-'], `\ufeff${CLEAN}`);
    const { before, after, findings } = JSON.parse(stdout);
    assert.deepEqual([before.text, after.text, findings], [NOISY, CLEAN, 6]);
    assert.deepEqual(after.rouge, { rouge1: 1, rouge2: 1, rougeL: 1, geoMean: 1 });
    assert.equal(readFileSync(path('page.txt'), 'utf8'), saved);
  });

  it('refuses bad input in one line', () => {
    writeFileSync(path('blank.txt'), ' \n');
    writeFileSync(path('rows.jsonl'), '{"text":"A row."}\n');
    const refusals: [string[], RegExp][] = [
      [['blank.txt'], /blank\.txt has no text to summarize/],
      [['rows.jsonl'], /rows\.jsonl is a dataset/],
      [['-', '--reference=blank.txt'], /blank\.txt has no words/],
      [['-', '--reference=-'], /cannot both be standard input/],
      [['-', '--min-tokens=9', '--max-tokens=8'], /9 is more than --max-tokens 8/],
      [['-', '--summarizer=.'], /The summarizer \. has no onnx\/encoder_model\.onnx/],
    ];
    for (const [args, message] of refusals) {
      const { status, stdout, stderr } = summarize(args);
      assert.match(stderr, message);
      assert.deepEqual([status, stdout, stderr.trim().includes('\n')], [2, '', false]);
    }
  });

  it('downloads a model only when asked, and only once', async () => {
    const names = globSync('**', { cwd: TINY_T5 });
    const hub = await startMockHub(
      Object.fromEntries(names.map((name) => [name, readFileSync(join(TINY_T5, name))])),
    );
    writeFileSync(path('prose.txt'), PROSE);
    const env = { HF_ENDPOINT: hub.endpoint, HF_HOME: path(), XDG_CACHE_HOME: path() };
    const args = [CLI, 'summarize', path('prose.txt'), '--device=cpu', '--summarizer=acme/tiny'];
    const run = (...more: string[]) =>
      promisify(execFile)(process.execPath, [...args, ...more], { env });
    try {
      await assert.rejects(run(), { code: 2, stderr: /Add --download/ });
      assert.equal(hub.requests.length, 0);
      const { stdout } = await run('--download');
      assert.ok(stdout.includes(CLEAN));
      hub.requests.length = 0;
      assert.equal((await run()).stdout, stdout);
      assert.equal(hub.requests.length, 0);
    } finally {
      hub.close();
    }
  });
});
