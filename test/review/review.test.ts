import { range } from 'es-toolkit';
import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ReviewClient } from '../../src/review/client';
import type { ReviewRequest, ReviewState } from '../../src/review/messages/reviewPanel';
import type { FileResult } from '../../src/review/scan/workspaceScan';
import type { Preferences } from '../../src/review/settings';
import { featuresOf, serializeTuning } from '../../src/scoring/tuning/tuning';
import { ARTICLE, COPYRIGHT, FOOTER, NEWSLETTER, PAGE } from '../editor/pages';
import { ARTICLE_TEXT, TITLE } from '../support/articlePage';
import { ENGINE, runCli, until, useFolder } from '../support/cli';

const SCRIPT = resolve('dist/review.js');
const engine = { script: ENGINE, device: 'cpu', threads: 1 } as const;
const SETTINGS: Preferences = { method: 'context', engine };
const [FIRST, SECOND] = ARTICLE.split('\n\n');
const jsonl = (texts: unknown[]) => texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
const TEXTS = [ARTICLE, `${FIRST}\n\n${FOOTER}`, null, PAGE];

describe('the review process', () => {
  const path = useFolder();
  let client: ReviewClient;
  let state: ReviewState;
  afterEach(() => client.dispose());

  async function open(
    name = 'a.jsonl',
    bodyOnly = false,
    settings: Partial<Preferences> = {},
  ): Promise<void> {
    client?.dispose();
    client = new ReviewClient(SCRIPT, (event) => event.type === 'state' && (state = event.state));
    await client.call('review', {
      ...SETTINGS,
      ...settings,
      bodyOnly,
      dataset: path(name),
      cacheFolder: path('scans'),
    });
  }
  /** Does not wait between them, as quick typing does not. */
  const ask = (...requests: ReviewRequest[]) =>
    Promise.all(requests.map((request) => client.call('request', request)));
  const underCursor = () => {
    const { text, units, cursor, offset } = state.row!;
    return text.slice(units.find(({ end }) => end === cursor)!.start - offset, cursor! - offset);
  };
  const notices = () => state.notices.map(({ text }) => text).join('\n');

  it('scans again for the body alone', async () => {
    writeFileSync(path('a.jsonl'), jsonl([ARTICLE_TEXT.slice(ARTICLE_TEXT.indexOf(TITLE))]));
    await open();
    assert.equal(underCursor(), 'Privacy Policy');
    await open('a.jsonl', true);
    assert.equal(underCursor(), TITLE);
  });

  it('writes the copy that clean writes, obeying every kind of decision', async () => {
    writeFileSync(path('a.jsonl'), `${jsonl(TEXTS)}{broken\n`);
    await open();
    assert.deepEqual(
      state.list.items.map(({ place }) => place),
      ['Line 2', 'Line 4'],
    );
    assert.match(notices(), /a\.jsonl, line 5/);
    assert.equal(underCursor(), 'Share on Facebook');
    await ask(
      { type: 'decide', verdict: 'content' },
      { type: 'decide', verdict: 'content', everywhere: true },
      { type: 'missed', selection: { row: 1, start: 3, end: 8 } },
      { type: 'tryThreshold', threshold: 0.55 },
      { type: 'settle' },
    );
    const summary = await client.call('writeCopy', path('copy.jsonl'));
    assert.deepEqual(summary, {
      rows: 5,
      cleaned: 2,
      emptied: 0,
      skipped: 2,
      spared: [],
      failures: [],
    });
    const expected = [
      ARTICLE,
      `${FIRST.replace('The old ', 'The ')}\n\nShare on Facebook\n${NEWSLETTER}`,
      null,
      `${ARTICLE}\n\n${NEWSLETTER}\n`,
    ];
    assert.equal(readFileSync(path('copy.jsonl'), 'utf8'), `${jsonl(expected)}{broken\n`);
    const { stdout, stderr } = runCli(['clean', 'a.jsonl', '--device', 'cpu'], path());
    assert.equal(stdout, readFileSync(path('copy.jsonl'), 'utf8'));
    assert.match(stderr, /4 decisions.*0\.55/);
    await assert.rejects(client.call('writeCopy', path('a.jsonl')), /would overwrite/);
  });

  it('reviews several fields of a folder of shards as one, past a damaged shard', async () => {
    mkdirSync(path('set'));
    const rows = (text: string) => `${JSON.stringify({ text: null, parts: [SECOND, text] })}\n`;
    writeFileSync(path('set/README.md'), PAGE);
    writeFileSync(path('set/a.jsonl'), rows(`${FIRST}\n\n${FOOTER}`));
    writeFileSync(path('set/b.jsonl.gz'), 'damaged');
    writeFileSync(path('set/c.jsonl.gz'), gzipSync(rows(PAGE)));
    writeFileSync(path('.winnow.json'), JSON.stringify({ drop: [{ pattern: '^Copyright' }] }));
    await open('set', false, { defaults: { fields: ['text', 'parts.*'], threshold: 1 } });
    assert.deepEqual(
      state.list.items.map(({ place }) => place),
      ['a.jsonl · Line 1 · parts.1', 'c.jsonl.gz · Line 1 · parts.1'],
    );
    assert.match(notices(), /b\.jsonl\.gz is not valid gzip/);
    await ask({ type: 'tryThreshold', threshold: 0.75 }, { type: 'confirm', verdict: 'content' });

    const { failures } = await client.call('writeCopy', path('copy'));
    assert.match(failures.join(), /b\.jsonl\.gz/);
    runCli(['clean', 'set', '-o', 'out', '--device=cpu'], path());
    const alone = runCli(['clean', 'set/a.jsonl', '--device=cpu'], path());
    assert.equal(alone.stdout, rows(`${FIRST}\n\n${FOOTER}`));
    for (const folder of ['copy', 'out']) {
      assert.equal(readFileSync(path(folder, 'a.jsonl'), 'utf8'), rows(`${FIRST}\n\n${FOOTER}`));
      assert.equal(
        String(gunzipSync(readFileSync(path(folder, 'c.jsonl.gz')))),
        rows(`${ARTICLE}\n`),
      );
    }
  });

  it('keeps every copy that was said to be kept, even one that was confirmed as noise', async () => {
    writeFileSync(path('a.jsonl'), jsonl(TEXTS));
    await open();
    await ask({ type: 'confirm', verdict: 'noise' }, { type: 'queue', queue: 'repeats' });
    const { id } = state.list.items.find(({ excerpt }) => excerpt === NEWSLETTER)!;
    await ask({ type: 'select', id }, { type: 'decide', verdict: 'content' });
    assert.equal(state.feedback, 'Every copy will be kept.');
    await client.call('writeCopy', path('copy.jsonl'));
    assert.equal(readFileSync(path('copy.jsonl'), 'utf8').split(NEWSLETTER).length, 3);
  });

  it("gives clean its field, also under the file's new name", async () => {
    const row = (body: string) => `${JSON.stringify({ text: PAGE, body })}\n`;
    writeFileSync(path('a.jsonl'), row(`${FIRST}\n\n${FOOTER}`));
    await open('a.jsonl', false, { defaults: { fields: ['body'] } });
    await ask({ type: 'decide', verdict: 'content', everywhere: true });
    renameSync(path('a.jsonl'), path('b.jsonl'));
    const clean = (...flags: string[]) =>
      runCli(['clean', 'b.jsonl', '--device=cpu', ...flags], path());
    assert.match(clean('--field=text').stderr, /decisions on "body" are not used/);
    assert.equal(clean().stdout, row(`${FIRST}\n\nShare on Facebook`));
  });

  it("shows a row's share of noise after its verdicts, and leaves it in its place", async () => {
    writeFileSync(path('a.jsonl'), jsonl(TEXTS));
    await open();
    const [first, second] = state.list.items;
    assert.equal(first.noiseFraction, state.row!.noiseFraction);
    await ask({ type: 'confirm', verdict: 'content' });
    assert.deepEqual(state.list.items, [
      { ...first, noiseFraction: 0, status: 'confirmed' },
      second,
    ]);
  });

  it('calls a row started only once a verdict is on that row', async () => {
    writeFileSync(path('a.jsonl'), jsonl(TEXTS));
    await open();
    const statuses = () => state.list.items.map(({ status }) => status);
    await ask({ type: 'decide', verdict: 'noise', everywhere: true });
    assert.deepEqual(statuses(), [undefined, undefined]);
    await ask({ type: 'decide', verdict: 'noise' });
    assert.deepEqual(statuses(), ['started', undefined]);
  });

  it('goes on after a reload, and notices changed data', async () => {
    writeFileSync(path('a.jsonl'), jsonl(TEXTS));
    await open();
    await ask(
      { type: 'confirm', verdict: 'noise' },
      { type: 'confirm', verdict: 'content' },
      { type: 'undo' },
    );
    await open();
    assert.deepEqual(
      state.list.items.map(({ status }) => status),
      ['confirmed', undefined],
    );
    assert.equal(state.row?.place, 'Line 4');
    assert.deepEqual(await client.call('confirmedTexts', undefined), [
      { text: FIRST, format: 'text' },
    ]);

    writeFileSync(path('a.jsonl'), jsonl(TEXTS.with(1, `${SECOND}\n\n${FOOTER}`)));
    await until(() => /changed since this scan/.test(notices()));
    await assert.rejects(client.call('writeCopy', path('copy.jsonl')), /has changed/);
    assert.ok(!existsSync(path('copy.jsonl')));
    await open();
    assert.match(notices(), /of 1 reviewed row, 1 is edited or gone/);
    assert.ok(state.list.items.length > 0);
    assert.ok(state.list.items.every(({ status }) => !status));
  });

  it('settles many copies at once, estimates precision, and resumes a scan', async () => {
    writeFileSync(
      path('a.jsonl.gz'),
      gzipSync(jsonl(range(600).map((i) => `${FIRST}${' '.repeat(i % 50)}\n\n${FOOTER}`))),
    );
    await open('a.jsonl.gz');
    await ask(...range(22).map((): ReviewRequest => ({ type: 'move', by: 'page', step: 1 })));
    assert.deepEqual([state.list.first, state.list.items.length, state.list.total], [550, 25, 600]);

    await ask({ type: 'queue', queue: 'sample' });
    await ask(
      ...range(10).map((i): ReviewRequest => ({
        type: 'decide',
        verdict: i < 8 ? 'noise' : 'content',
      })),
    );
    const { size, noise } = state.precision.curve[0];
    assert.deepEqual([size, noise], [10, 8]);

    await ask({ type: 'queue', queue: 'repeats' });
    const repeat = state.list.items.find(({ excerpt }) => COPYRIGHT.startsWith(excerpt))!;
    assert.equal(repeat.copies, 600);
    await ask({ type: 'select', id: repeat.id }, { type: 'decide', verdict: 'content' });
    await client.call('writeCopy', path('copy.jsonl'));
    assert.ok(readFileSync(path('copy.jsonl'), 'utf8').split(repeat.excerpt).length > 500);

    // Keeping every copy overrules the verdicts that were given in the sample.
    await ask({ type: 'queue', queue: 'sample' });
    const before = state.list.items.filter(({ status }) => status === 'noise');
    assert.equal(state.precision.curve[0].noise, before.length);
    await ask({ type: 'select', id: before[0].id });
    await ask({ type: 'decide', verdict: 'content', everywhere: true });
    assert.equal(
      state.precision.curve[0].noise,
      before.filter(({ excerpt }) => excerpt !== before[0].excerpt).length,
    );

    const { totals, precision } = state;
    const scan = path('scans', readdirSync(path('scans'))[0]);
    for (const name of ['complete', '600.index']) rmSync(resolve(scan, name));
    await open('a.jsonl.gz');
    assert.deepEqual([state.totals, state.precision], [totals, precision]);
  });

  it("holds a folder's decisions in a shard's review, and a shard's in the folder's", async () => {
    mkdirSync(path('set'));
    writeFileSync(path('set/a.jsonl'), jsonl([`${FIRST}\n\n${FOOTER}`]));
    writeFileSync(path('set/b.jsonl'), jsonl([`${SECOND}\n\n${FOOTER}`]));
    await open('set');
    await ask({ type: 'decide', verdict: 'content', everywhere: true });
    await open('set/a.jsonl');
    assert.equal(underCursor(), NEWSLETTER);
    await ask({ type: 'undo' });
    assert.equal(state.feedback, 'There is nothing to undo.');
    await ask({ type: 'decide', verdict: 'content', everywhere: true });
    renameSync(path('set/a.jsonl'), path('set/c.jsonl'));
    await open('set');
    await client.call('writeCopy', path('copy'));
    assert.deepEqual(
      ['b', 'c'].map((name) => readFileSync(path(`copy/${name}.jsonl`), 'utf8')),
      [`${SECOND}\n\nShare on Facebook`, `${FIRST}\n\nShare on Facebook\n${NEWSLETTER}`].map(
        (text) => jsonl([text]),
      ),
    );
  });

  it("writes a folder's copy into a new folder and again, and scans once if its parent is renamed", async () => {
    mkdirSync(path('old/pages'), { recursive: true });
    writeFileSync(path('old/pages/a.txt'), `${FIRST}\n\n${FOOTER}`);
    await open('old/pages');
    await client.call('writeCopy', path('new/deep/copy'));
    writeFileSync(path('new/deep/copy/mine.txt'), 'Mine.');
    await ask({ type: 'decide', verdict: 'content' });
    renameSync(path('old'), path('moved'));
    await open('moved/pages');
    assert.equal(readdirSync(path('scans')).length, 1);
    await client.call('writeCopy', path('new/deep/copy'));
    assert.deepEqual(readdirSync(path('new/deep'), { recursive: true }).length, 3);
    assert.equal(
      readFileSync(path('new/deep/copy/a.txt'), 'utf8'),
      `${FIRST}\n\nShare on Facebook`,
    );
    for (const overlapping of ['moved', 'moved/pages', 'moved/pages/out'])
      await assert.rejects(client.call('writeCopy', path(overlapping)), /overlaps/);
  });

  it('takes no verdict on a malformed row', async () => {
    writeFileSync(path('a.jsonl'), `${jsonl([PAGE])}{broken\n`);
    await open();
    await ask({ type: 'queue', queue: 'skipped' }, { type: 'confirm', verdict: 'content' });
    assert.match(state.feedback, /cannot be read/);
    assert.deepEqual([state.decisions, state.row?.confirmed], [0, false]);
  });

  it('under a tuning, says why the threshold is dropped and counts only new draws', async () => {
    writeFileSync(path('a.jsonl'), jsonl(TEXTS));
    await open();
    await ask({ type: 'tryThreshold', threshold: 0.55 }, { type: 'settle' });
    await ask({ type: 'queue', queue: 'sample' });
    const judged = underCursor();
    await ask({ type: 'decide', verdict: 'noise' });
    assert.equal(state.precision.size, 1);

    const weights = [...featuresOf({ text: judged, raw: 0, place: 0 }).keys()].map((name) => [
      name,
      0,
    ]);
    writeFileSync(path('mine.json'), serializeTuning(new Map(weights)));
    writeFileSync(path('.winnow.json'), '{"tuning":"mine.json"}');
    await open();
    assert.match(notices(), /threshold of 0\.55 is not used.*before the tuning mine\.json/);
    assert.deepEqual([state.precision.size, state.precision.fitted > 0], [0, true]);
    await ask({ type: 'queue', queue: 'sample' });
    assert.notEqual(underCursor(), judged);
    await ask({ type: 'decide', verdict: 'noise' });
    assert.equal(state.precision.size, 1);
  });

  it('names what is wrong with a dataset or its decisions', async () => {
    await assert.rejects(open(), /Cannot read .*a\.jsonl/);
    writeFileSync(path('a.jsonl'), '');
    await assert.rejects(open(), /has no rows/);
    appendFileSync(path('a.jsonl'), '{"body":"Rain."}\n');
    await assert.rejects(open(), /no text field "text".*body/);
    appendFileSync(path('a.jsonl'), '{"text":"Rain."}\n');
    writeFileSync(path('a.jsonl.winnow-review'), '{"format":"winnow-review","version":9}\n');
    await assert.rejects(open(), /newer Winnow/);
  });

  it('scans a workspace past unreadable files, and only the start of a dataset', async () => {
    const files = {
      'clean.txt': ARTICLE,
      'deep/page.txt': PAGE,
      'binary.txt': '\0',
      'build/page.txt': PAGE,
      'rows.jsonl': jsonl([PAGE, ...range(1200).map(() => null)]),
    };
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    }
    const found: Record<string, FileResult> = {};
    client = new ReviewClient(SCRIPT, (event) => {
      if (event.type === 'file') found[relative(path(), event.file.path)] = event.file;
    });
    const group = {
      ...SETTINGS,
      folder: path(),
      include: ['**/*.txt', '**/*.jsonl'],
      exclude: ['**/build'],
      format: 'text' as const,
    };
    await client.call('scanWorkspace', [group]);
    assert.deepEqual(Object.keys(found), [
      'binary.txt',
      'clean.txt',
      'deep/page.txt',
      'rows.jsonl',
    ]);
    assert.match(found['binary.txt'].problem!, /binary/);
    assert.equal(found['clean.txt'].findings, 0);
    assert.ok(found['deep/page.txt'].noiseFraction > 0.1);
    assert.equal(found['rows.jsonl'].noiseFraction, found['deep/page.txt'].noiseFraction);
    assert.equal(found['rows.jsonl'].sampledRows, 1000);
  });
});
