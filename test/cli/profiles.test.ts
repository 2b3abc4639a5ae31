import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { EngineClient } from '../../src/engine/client';
import { openForeignEncoder } from '../../src/runtime/encoder/foreignEncoder';
import { METHODS } from '../../src/scoring/methods';
import { parseProfile } from '../../src/scoring/profile';
import { CLI, ENGINE, MODELS, PROSE, runCli, useFolder } from '../support/cli';
import { GERMAN_PARTS, lockDiary } from '../support/lockDiary';
import { startMockHub } from '../support/mockHub';
import { FREQUENCIES, tinyEncoder } from '../support/tinyEncoder';

const DIARY = lockDiary(80, 5);
const STRAY = 'Preheat the oven and whisk the eggs with sugar until pale.';
const jsonLines = (texts: string[]) => texts.map((text) => JSON.stringify({ text })).join('\n');

describe('profiles', () => {
  const path = useFolder();
  const run = (...args: string[]) => runCli(args, path());
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  const writeEncoder = (folder: string, frequencies?: number[]) =>
    Object.entries(tinyEncoder(MODELS, frequencies)).forEach(([name, bytes]) =>
      write(`${folder}/${name}`, bytes),
    );
  const read = (name: string) => parseProfile(readFileSync(path(name), 'utf8'), name);
  const findings = (...args: string[]) =>
    JSON.parse(run('scan', 'a.txt', '--format=json', ...args).stdout).findings.map(
      ({ text }) => text,
    );
  beforeEach(() => {
    write('diary.jsonl', jsonLines(DIARY));
    write('a.txt', lockDiary(2, 3, 'unseen').join(` ${STRAY} `));
  });

  for (const profile of ['pages', 'c4']) {
    it(`${profile} serves every method, and md ranks emoji first`, async () => {
      const engine = new EngineClient({ script: ENGINE, profile, device: 'cpu' });
      const text = `${PROSE} 🎉 🚀 🔥 🎈 🐙.`;
      const analyses = await Promise.all(
        METHODS.map((method) => engine.analyze({ text, format: 'text', method })),
      ).finally(() => engine.dispose());
      assert.deepEqual(
        analyses.map(({ sentences }) => sentences.length),
        [3, 3, 3, 3, 3, 42],
      );
      const { sentences, presets } = analyses[METHODS.indexOf('md')];
      assert.ok(sentences[2].score > presets.aggressive && sentences[0].score < presets.aggressive);
    });
  }

  it('of version 1 give the distances that release 0.1.0 gave', () => {
    write('old.json', readFileSync('models/profiles/pages.json'));
    write('a.txt', `Subscribe to our newsletter. ${PROSE}`);
    const args = ['--profile=old.json', '--method=rmd', '--format=json', '--all', '--device=cpu'];
    const { sentences } = JSON.parse(run('scan', 'a.txt', ...args).stdout);
    // Processors round a little differently.
    [311.12, -100.26, -172.42].forEach((released, i) =>
      assert.ok(Math.abs(sentences[i].raw - released) < 3, `${sentences[i].raw}`),
    );
  });

  it('are fitted on a folder, and then find what is foreign to it', () => {
    DIARY.forEach((text, i) => write(`diary/${i}.${i % 2 ? 'md' : 'txt'}`, text));
    const { status, stderr } = run('fit', 'diary', '-o', 'locks.json', '--methods=context,md');
    assert.equal(status, 0);
    assert.match(
      stderr,
      /Fitted on 300 sentences, with thresholds from 100 others, for context, rmd, md\./,
    );
    assert.equal(read('locks.json').name, 'locks');
    assert.deepEqual(findings('--method=md'), []);
    assert.deepEqual(findings('--method=md', '--profile=locks.json'), [STRAY]);
    assert.deepEqual(findings('--profile=locks.json'), [STRAY]);

    // Everything in a text of another genre is foreign, so there the profile says nothing.
    write('a.txt', `${STRAY} ${PROSE}`);
    assert.deepEqual(findings('--profile=locks.json'), []);
  });

  it('are fitted with the multilingual encoder on texts in another language', () => {
    const stray = 'Die Notenbank hat den Leitzins wegen der hohen Inflation erneut angehoben.';
    write('schleuse.jsonl', jsonLines(lockDiary(40, 10, 'diary', GERMAN_PARTS)));
    write('a.txt', lockDiary(2, 3, 'unseen', GERMAN_PARTS).join(` ${stray} `));
    assert.equal(run('fit', 'schleuse.jsonl', '-o', 'p.json').status, 0);
    assert.match(read('p.json').encoder, /^paraphrase-multilingual/);
    assert.deepEqual(findings('--profile=p.json'), [stray]);
    assert.deepEqual(findings('--profile=p.json', '--method=rmd'), [stray]);
  });

  for (const [fault, args, message] of [
    ['too little text', ['a.txt', '-o', 'p.json'], /needs 300 different sentences.* has 7\./],
    ['a missing background', ['diary.jsonl', '-o', 'p.json', '--background=c5'], /Cannot read c5/],
    ['a missing folder', ['diary.jsonl', '-o', 'no/p.json'], /Cannot write no\/p\.json/],
    ['its own input as the output', ['diary.jsonl', '-o', 'diary.jsonl'], /is left alone/],
    ['a newer profile as the output', ['diary.jsonl', '-o', 'new.json'], /is left alone/],
  ] as const) {
    it(`are not fitted with ${fault}`, () => {
      write('new.json', '{"format": "winnow-profile", "version": 2}');
      const { status, stderr } = run('fit', ...args);
      assert.equal(status, 2);
      assert.match(stderr, /^winnow: .*\n$/);
      assert.match(stderr, message);
      assert.ok(!existsSync(path('p.json')));
      assert.equal(readFileSync(path('diary.jsonl'), 'utf8'), jsonLines(DIARY));
    });
  }

  describe('of another encoder', () => {
    it('hold the plain mean of its last layer', async () => {
      writeEncoder('tiny');
      const { encoder, tokens } = await openForeignEncoder(path('tiny'), 'cpu', 1);
      const { data } = await encoder.embed(['The lock']);
      // BERT's ids for [CLS] the lock [SEP].
      const ids = [101, 1996, 5843, 102];
      FREQUENCIES.forEach((frequency, i) => {
        const mean = ids.reduce((sum, id) => sum + Math.sin(id * frequency), 0) / ids.length;
        assert.ok(Math.abs(data[i] - mean) < 1e-3);
      });
      assert.equal(tokens.limit, 64);
    });

    it('follow it when it is moved, and refuse any other', () => {
      writeEncoder('tiny');
      writeEncoder('other', [1, 2, 3, 4, 5, 6]);
      write('others.jsonl', jsonLines(lockDiary(80, 5, 'others')));
      run('fit', 'diary.jsonl', '--encoder=tiny', '--background=others.jsonl', '-o', 'p.json');
      assert.deepEqual(Object.keys(read('p.json').thresholds), METHODS);
      renameSync(path('tiny'), path('moved'));
      const scan = (...args: string[]) => run('scan', 'a.txt', '--method=sent', ...args);
      assert.equal(scan('--profile=p.json', '--encoder=moved').stderr, '');
      for (const [args, message] of [
        [['--profile=p.json'], /encoder tiny \(.*\), but all-MiniLM.* Choose that encoder/],
        [['--profile=p.json', '--encoder=other'], /encoder tiny \(.*\), but other \(/],
        [['--encoder=moved'], /"pages" was fitted with .* but moved .* fit a profile/],
      ] as const) {
        const { status, stderr } = scan(...args);
        assert.equal(status, 2);
        assert.match(stderr, message);
      }
    });

    it('are refused when its graph is damaged', () => {
      writeEncoder('tiny');
      write('tiny/onnx/model.onnx', '<html>');
      const { status, stderr } = run('fit', 'diary.jsonl', '--encoder=tiny', '-o', 'p.json');
      assert.equal(status, 2);
      assert.match(stderr, /^winnow: The encoder tiny cannot be used: .*\n$/);
    });

    it('download it only when told to', async () => {
      const hub = await startMockHub(tinyEncoder(MODELS));
      const env = { HF_ENDPOINT: hub.endpoint, HF_HOME: path(), XDG_CACHE_HOME: path() };
      const args = [CLI, 'fit', 'diary.jsonl', '--encoder=acme/tiny', '--methods=md', '-op.json'];
      const fit = (...more: string[]) =>
        promisify(execFile)(process.execPath, [...args, ...more], { cwd: path(), env });
      try {
        await assert.rejects(fit(), { code: 2, stderr: /Add --download/ });
        assert.deepEqual(hub.requests, []);
        assert.match((await fit('--download')).stderr, /No background was given/);
        assert.equal(read('p.json').encoderName, 'acme/tiny');
      } finally {
        hub.close();
      }
    });
  });
});
