import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { JUNK, longText, PAGE, parseLines, PROSE, useFolder } from './support/cli';
import { surfaceOf } from './support/surface';

/** Set it to a built checkout of da73e67, to see that these are the release's own results. */
const ROOT = resolve(process.env.WINNOW_TEST_CHECKOUT ?? '.');
const STORED = 'test/fixtures/stored';

function assertHas(value: object, types: Record<string, string>) {
  for (const [key, type] of Object.entries(types)) assert.equal(typeof value[key], type, key);
}
const numbers = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, 'number']));

describe('a program written for release 0.1.0', () => {
  const path = useFolder();
  const read = (name: string) => readFileSync(path(name), 'utf8');
  function winnow(line: string, status = 0, input?: string): string {
    const env = { ...process.env, XDG_CACHE_HOME: path('cache') };
    const args = [join(ROOT, 'dist/cli.js'), ...line.split(' ')];
    const run = spawnSync(process.execPath, args, { cwd: path(), env, input, encoding: 'utf8' });
    assert.equal(run.status, status, `winnow ${line}: ${run.stderr}`);
    return run.stdout;
  }
  const rows = (...texts: string[]) =>
    texts.map((text, id) => `${JSON.stringify({ id, text })}\n`).join('');
  beforeEach(() => {
    writeFileSync(path('page.txt'), PAGE);
    writeFileSync(path('rows.jsonl'), rows(PAGE, PROSE, JUNK));
  });

  it('finds every flag, choice, setting and editor command', () => {
    const offered = new Set(surfaceOf(ROOT));
    const released = readFileSync('test/fixtures/released-0.1.0.txt', 'utf8').trim().split('\n');
    assert.deepEqual(
      released.filter((name) => !offered.has(name)),
      [],
    );
  });

  it('scans', () => {
    const flags =
      '--threshold cautious --profile pages --device cpu --threads 1 --verbose --no-project';
    const [page] = parseLines(winnow(`scan page.txt --format json --all ${flags}`, 1));
    assertHas(page, { path: 'string', noiseFraction: 'number', notices: 'object' });
    assertHas(page.findings[0], {
      ...numbers('start', 'end', 'score'),
      text: 'string',
      kind: 'string',
      reason: 'string',
    });
    assertHas(
      page.sentences[0],
      numbers('start', 'end', 'score', 'raw', 'rmd', 'mdIn', 'mdBackground'),
    );

    const dataset =
      '--input-format jsonl --field text --field-format text --encoding utf-8 --strict --no-review';
    const lines = parseLines(winnow(`scan - --format json ${dataset}`, 1, read('rows.jsonl')));
    assert.deepEqual(
      lines.map(({ row, line }) => `${row} ${line}`),
      ['0 1', '1 2', '2 3'],
    );
    assert.match(winnow('scan page.txt', 1), /^page\.txt:1:1 +\d\.\d\d +boilerplate +Home$/m);
    assert.equal(
      winnow('scan page.txt --format csv', 1).split(/\r?\n/)[0],
      'path,row,line,noiseFraction,findings,kinds,notice,text,noise',
    );
    winnow('scan page.txt --kinds code,garbled');
    winnow('scan absent.txt', 2);
  });

  it("gets the same distances from the release's profile", () => {
    const text = 'The lock keeper opened the upper gates at dawn.\n\nSign in\n';
    const [{ sentences }] = parseLines(winnow('scan - --method rmd --all --format json', 1, text));
    // Processors round differently.
    [-4.4, 451.3].forEach((rmd, i) => assert.ok(Math.abs(sentences[i].rmd - rmd) < 5));
  });

  it('cleans, restores and exports', () => {
    assert.equal(winnow('clean page.txt'), `${PROSE}\n`);
    winnow('clean page.txt --write --force');
    assert.equal(read('page.txt'), `${PROSE}\n`);
    winnow('clean rows.jsonl -o clean.jsonl --drop-above 0.9 --log log.jsonl');
    assert.equal(read('clean.jsonl'), rows(`${PROSE}\n`, PROSE));
    winnow('restore clean.jsonl --log log.jsonl --write');
    assert.equal(read('clean.jsonl'), read('rows.jsonl'));

    const [{ attributes }] = parseLines(winnow('export rows.jsonl --format dolma --name trial'));
    assert.ok(Object.keys(attributes).some((name) => name.startsWith('trial__')));
    winnow('export rows.jsonl --format label-studio -o tasks.json --xml view.xml');
    assert.equal(JSON.parse(read('tasks.json'))[0].data.text, PAGE);
    assert.ok(existsSync(path('view.xml')));
  });

  it('fits, injects, summarizes, evaluates and asks the doctor', () => {
    writeFileSync(path('barges.txt'), longText(400));
    winnow('fit barges.txt -o own.json --background c4 --methods rmd,md --max-characters 100000');
    winnow('scan page.txt --profile own.json --method md', 1);

    const [noisy] = parseLines(
      winnow('inject - --kind url --amount 0.3 --seed 1 --format json', 0, PROSE),
    );
    assertHas(noisy.spans[0], { ...numbers('start', 'end'), kind: 'string' });
    assert.notEqual(winnow('inject - --kind asr --level 3', 0, PROSE), PROSE);

    cpSync('test/fixtures/tiny-t5', path('t5'), { recursive: true });
    const lengths = '--precision float --prefix tldr: --min-tokens 2 --max-tokens 4';
    const [summaries] = parseLines(
      winnow(`summarize page.txt --summarizer t5 --reference page.txt --format json ${lengths}`),
    );
    assertHas(summaries, { ...numbers('findings', 'noiseFraction'), difference: 'object' });
    for (const side of [summaries.before, summaries.after])
      assertHas(side, { text: 'string', rouge: 'object' });

    cpSync('samples/eval', path('data'), { recursive: true });
    const measured = winnow(
      'eval --data data --cases data/cases --only articles cases --limit 2 --format json --html report.html',
    );
    assert.match(measured, /"f1":/);
    assert.ok(existsSync(path('report.html')));
    assert.match(winnow('doctor --device cpu'), /ONNX Runtime/);
  });

  it('calls the API', async () => {
    const { Winnow } = createRequire(__filename)(join(ROOT, 'dist/api.js'));
    const engine = new Winnow({ profile: 'pages', device: 'cpu', threads: 1 });
    try {
      const options = {
        format: 'markdown',
        method: 'rmd',
        threshold: 0.5,
        kinds: ['noise'],
        keep: ['Home'],
      };
      const result = await engine.scan(PAGE, { ...options, signal: new AbortController().signal });
      assertHas(result, { noiseFraction: 'number', notices: 'object' });
      assertHas(result.findings[0], {
        ...numbers('start', 'end', 'score'),
        text: 'string',
        kind: 'string',
        reason: 'string',
      });
      assert.equal(result.findings[0].text, 'News');
      assert.equal(await engine.clean(PAGE), `${PROSE}\n`);
    } finally {
      engine.dispose();
    }
  });

  it('opens its removal log, its review, and its project file with a profile', () => {
    cpSync(STORED, path('old'), { recursive: true });
    const restored = winnow('restore old/removals.v1.cleaned.jsonl --log old/removals.v1.jsonl');
    assert.equal(restored, read('old/removals.v1.original.jsonl'));

    writeFileSync(path('old/rows.v1.jsonl'), rows('Rain fell. Share this!', 'Sign in'));
    const cleaned = parseLines(winnow('clean old/rows.v1.jsonl'));
    assert.deepEqual(
      cleaned.map(({ text }) => text),
      ['Rain fell.', ''],
    );

    mkdirSync(path('old/profiles'));
    copyFileSync('models/profiles/pages.json', path('old/profiles/team.json'));
    const page = `Subscribe to our newsletter\n${PAGE}`;
    const kept = winnow('clean - --project old/project.v1.json --method rmd', 0, page);
    assert.match(kept, /^Subscribe to our newsletter\n/);
    assert.doesNotMatch(kept, /Privacy Policy/);
  });
});
