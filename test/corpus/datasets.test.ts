import { stringify } from 'csv-stringify/sync';
import { range } from 'es-toolkit';
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { gunzipSync, gzipSync } from 'node:zlib';
import {
  CLI,
  JUNK,
  longText,
  PAGE,
  PROSE,
  runCli,
  until,
  useFolder,
  parseLines,
} from '../support/cli';

const GERMAN =
  'Der Schleusenwärter öffnete im Morgengrauen die oberen Tore und ließ drei Kähne durch. ' +
  'Gegen Mittag war das Wasser so weit gefallen, dass der letzte im Becken auf Grund lag. ' +
  'Erst am Abend kam der Regen, auf den die Schiffer seit Wochen gewartet hatten.';
const TEXTS = [PAGE, PROSE, JUNK, GERMAN];
const jsonl = (texts: (string | null)[]) =>
  texts.map((text, id) => `${JSON.stringify({ id, text })}\n`).join('');

describe('datasets on the command line', () => {
  const inFolder = useFolder();
  const argsOf = (line: string) =>
    line.split(' ').concat(line.startsWith('restore') ? [] : ['--method', 'rmd']);
  const winnow = (line: string, input?: string) => runCli(argsOf(line), inFolder(), { input });
  const start = (line: string) =>
    spawn(process.execPath, [CLI, ...argsOf(line)], {
      cwd: inFolder(),
      env: { ...process.env, XDG_CACHE_HOME: inFolder() },
    });
  const save = (name: string, content: string | Buffer) => writeFileSync(inFolder(name), content);
  const load = (name: string) => readFileSync(inFolder(name), 'utf8');

  it('cleans each row as it would a document, and counts what became of them', () => {
    save('a.jsonl', `${jsonl(TEXTS)}{broken\n`);
    const { status, stdout, stderr } = winnow('clean a.jsonl');
    const cleaned = winnow('clean -', PAGE).stdout;
    assert.equal(cleaned.trim(), PROSE);
    assert.equal(stdout, `${jsonl([cleaned, PROSE, '', GERMAN])}{broken\n`);
    assert.match(stderr, /a\.jsonl, line 5: /);
    assert.match(
      stderr,
      /1 cleaned, 1 emptied, 0 dropped, 1 malformed, 1 skipped for an unsupported language/,
    );
    assert.equal(status, 0);
  });

  it('writes nothing when --strict meets a malformed row', () => {
    save('a.jsonl', `${jsonl(TEXTS)}{broken\n`);
    assert.equal(winnow('clean a.jsonl --strict -o b.jsonl').status, 2);
    assert.deepEqual(readdirSync(inFolder()), ['a.jsonl']);
  });

  it('does not write over its input unless asked', () => {
    save('a.jsonl', jsonl(TEXTS));
    assert.match(winnow('clean a.jsonl -o a.jsonl').stderr, /Give --write/);
    assert.equal(load('a.jsonl'), jsonl(TEXTS));
  });

  it('reports each row, and drops those over --drop-above', () => {
    save('a.jsonl', jsonl(TEXTS));
    const reports = parseLines(winnow('scan a.jsonl --format json').stdout);
    assert.deepEqual(
      reports.map(({ row, noiseFraction }) => [row, noiseFraction > 0, noiseFraction === 1]),
      range(4).map((row) => [row, row % 2 === 0, row === 2]),
    );
    const kept = parseLines(winnow('clean a.jsonl --drop-above 0.9').stdout);
    assert.deepEqual(
      kept.map(({ id }) => id),
      [0, 1, 3],
    );
  });

  it('answers a row from standard input before the next one comes', async () => {
    const child = start('clean - --input-format jsonl');
    child.stdin.write(jsonl([PAGE]));
    const [line] = await once(createInterface(child.stdout), 'line');
    assert.equal(JSON.parse(line).text.trim(), PROSE);
    child.stdin.end();
    assert.deepEqual(await once(child, 'exit'), [0, null]);
  });

  const many = range(300).map((i) => `${JUNK}\n\nBarge ${i} passed the lock. ${i} ${PROSE}\n`);
  const inputs: Record<string, () => void> = {
    'a.jsonl': () => save('a.jsonl', `\ufeff${jsonl([...many, JUNK])}{broken\r\n`),
    'a.csv': () => save('a.csv', stringify([['text'], [JUNK], ...many.map((text) => [text])])),
    pages() {
      mkdirSync(inFolder('pages'));
      [...many, JUNK].forEach((text, i) => save(`pages/${i}.txt`, text));
    },
  };
  const contentOf = (name: string) =>
    name.includes('.')
      ? load(name)
      : readdirSync(inFolder(name)).map((file) => [file, load(`${name}/${file}`)]);

  for (const [name, create] of Object.entries(inputs)) {
    it(`resumes a killed run over ${name} to the same bytes, and restores the original`, async () => {
      create();
      const clean = (output: string) =>
        `clean ${name} --drop-above 0.9 --threads 1 -o ${output}-${name} --log ${output}.log`;
      const journal = `resumed-${name}.winnow-resume`;
      const child = start(clean('resumed'));
      await until(() => existsSync(inFolder(journal)) && load(journal).split('\n').length > 3);
      child.kill('SIGKILL');
      await once(child, 'exit');
      assert.ok(!existsSync(inFolder(`resumed-${name}`)) && !existsSync(inFolder('resumed.log')));

      const nouns = name === 'pages' ? 'documents' : 'rows';
      assert.match(winnow(clean('resumed')).stderr, new RegExp(`Resumed after \\d+ ${nouns}`));
      winnow(clean('whole'));
      assert.deepEqual(contentOf(`resumed-${name}`), contentOf(`whole-${name}`));
      assert.notDeepEqual(contentOf(`whole-${name}`), contentOf(name));
      assert.deepEqual(
        readdirSync(inFolder()).filter((file) => file.includes('.winnow-')),
        [],
      );

      winnow(`restore resumed-${name} --log resumed.log -o restored-${name}`);
      assert.deepEqual(contentOf(`restored-${name}`), contentOf(name));
    });
  }

  it('leaves the original whole when Ctrl-C stops --write', async function () {
    if (process.platform === 'win32') this.skip();
    save('a.jsonl', jsonl(many));
    const child = start('clean a.jsonl --write --threads 1');
    await until(() => existsSync(inFolder('a.jsonl.winnow-resume')));
    child.kill('SIGINT');
    await once(child, 'exit');
    assert.equal(load('a.jsonl'), jsonl(many));
    assert.deepEqual(readdirSync(inFolder()), ['a.jsonl', 'a.jsonl.winnow-resume']);
  });

  for (const name of ['a.txt', 'a.jsonl']) {
    it(`leaves ${name} whole when the disk fills part of the way through --write`, function () {
      if (process.platform === 'win32') this.skip();
      const text = `${PAGE}${longText(200)}\n`;
      const original = name === 'a.txt' ? text : jsonl([text]);
      save(name, original);
      // A limit on file size cuts a write short, as a full disk does, if its signal is ignored.
      const node = [
        process.execPath,
        '--import',
        'data:text/javascript,process.on("SIGXFSZ",()=>{})',
      ];
      const command = [...node, CLI, ...argsOf(`clean ${name} --write --device cpu`)];
      const { status, stderr } = spawnSync(
        'sh',
        ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...command],
        {
          cwd: inFolder(),
          env: { ...process.env, XDG_CACHE_HOME: inFolder() },
          encoding: 'utf8',
        },
      );
      assert.equal(status, 2);
      assert.match(stderr, /Cannot write .*a\.(txt|jsonl): file too large/);
      assert.equal(load(name), original);
    });
  }

  describe('restore', () => {
    const stored = (name: string) => resolve('test/fixtures/stored', name);
    const log = () => readFileSync(stored('removals.v1.jsonl'), 'utf8');
    const cleaned = () => readFileSync(stored('removals.v1.cleaned.jsonl'), 'utf8');
    const restore = (logText: string, input: string) => {
      save('log', logText);
      save('a.jsonl', input);
      return winnow('restore a.jsonl --log log -o b.jsonl');
    };

    it('opens a log of version 1', () => {
      assert.equal(restore(log(), cleaned()).status, 0);
      assert.equal(load('b.jsonl'), readFileSync(stored('removals.v1.original.jsonl'), 'utf8'));
    });

    it('refuses a newer log, a cut one, and a copy that was edited since', () => {
      const newer = log().replace('"version":1', '"version":2');
      assert.match(restore(newer, cleaned()).stderr, /newer/);
      assert.match(restore(log().replace(/.*\n$/, ''), cleaned()).stderr, /cut short/);
      assert.equal(restore(log(), cleaned().replace('lock', 'dock')).status, 2);
      assert.ok(!existsSync(inFolder('b.jsonl')));
    });
  });

  describe('export', () => {
    const text = `${PROSE} 😀\n\nPrivacy Policy`;
    const slice = (from: number, to: number) => [...text].slice(from, to).join('');

    it("mirrors a Dolma set's documents, with a line for each and spans in code points", () => {
      mkdirSync(inFolder('set/documents/web'), { recursive: true });
      save('set/documents/web/0.jsonl.gz', gzipSync(jsonl([text, PROSE, null])));
      assert.equal(winnow('export set --format dolma --name run1').status, 0);
      const packed = readFileSync(inFolder('set/attributes/run1/web/0.jsonl.gz'));
      const rows = parseLines(String(gunzipSync(packed)));
      assert.deepEqual(
        rows.map(({ id }) => id),
        [0, 1, 2],
      );
      const [from, to] = rows[0].attributes.run1__winnow__noise.at(-1);
      assert.equal(slice(from, to), 'Privacy Policy');
      assert.deepEqual(rows[1].attributes.run1__winnow__noise, []);
    });

    it('writes Label Studio predictions whose names match their XML', () => {
      save('a.jsonl', jsonl([text, PAGE]));
      assert.equal(winnow('export a.jsonl --format label-studio -o tasks.json').status, 0);
      const [first, second] = JSON.parse(load('tasks.json')).map(
        (task: { predictions: { result: unknown }[] }) => task.predictions[0].result,
      );
      const { from_name, to_name, value } = first.at(-1);
      assert.equal(slice(value.start, value.end), 'Privacy Policy');
      assert.ok(load('tasks.xml').includes(`name="${from_name}" toName="${to_name}"`));
      const ids = [...first, ...second].map(({ id }) => id);
      assert.equal(new Set(ids).size, ids.length);
    });
  });
});
