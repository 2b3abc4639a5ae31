import assert from 'node:assert/strict';
import { clean } from '../../src/corpus/clean';
import { planCleaning } from '../../src/corpus/plan';
import { EnginePool } from '../../src/engine/pool';
import { type ReadOptions, resolveInput } from '../../src/formats/input';
import { parseDropRules } from '../../src/scoring/dropRules';
import { reportFindings } from '../../src/scoring/findings';
import { ARTICLE_HTML } from '../support/articlePage';
import { ENGINE, longText, PROSE, request } from '../support/cli';
import { NOISE, NOISY, rows, useScratch } from '../support/scratch';

const engine = { script: ENGINE, device: 'cpu', threads: 1 } as const;

describe('cleaning in the engines', () => {
  const { path, save, load } = useScratch();
  const PAGES = { article: ARTICLE_HTML, noisy: `<p>${NOISE}<p>${PROSE}`, junk: `<p>${NOISE}` };

  /** A decider that gives no options keeps converting, deciding and rendering in this process. */
  async function cleanBothWays(name: string, reading: ReadOptions, to?: 'text') {
    const drop = parseDropRules([{ pattern: '^Share this' }]);
    const options = { threshold: 'balanced', drop } as const;
    const decider = {
      report: ({ text }, analysis) => reportFindings(text, analysis, options),
      optionsFor: () => options,
      rules: options,
      notices: () => [],
    };
    const runs = [];
    for (const each of [decider, { ...decider, optionsFor: undefined }]) {
      const output = `out${runs.length}`;
      const input = await resolveInput(path(name), reading);
      const plan = await planCleaning([input], { output: `${path(output)}/`, to });
      const notices: string[] = [];
      const { tally, spared } = await clean(plan, {
        method: 'context',
        engine,
        deciderFor: async () => each,
        onNotice: (notice) => notices.push(notice),
      });
      runs.push({ files: load(output), tally, spared, notices });
    }
    assert.deepEqual(runs[0], runs[1]);
    return runs[0];
  }

  it('gives a folder of pages what the command itself would', async () => {
    for (const [name, html] of Object.entries(PAGES)) save({ [`in/${name}.html`]: html });
    save({ 'in/note.txt': NOISY, 'in/binary.html': '\0\x01\x02\0'.repeat(500) });
    const { files, spared, tally } = await cleanBothWays('in', {}, 'text');
    assert.deepEqual([files['noisy.txt'], files['junk.txt']], [`${PROSE}\n`, `${NOISE}\n`]);
    assert.deepEqual([spared, tally.of('malformed')], [[path('in/junk.html')], 1]);
  });

  it('gives a field of HTML the same', async () => {
    save({ 'in.jsonl': `${rows(...Object.values(PAGES))}{broken\n{"text":null}\n` });
    const { files } = await cleanBothWays('in.jsonl', { fieldFormat: 'html' });
    assert.ok(files['in.jsonl'].includes(`${rows(`${PROSE}\n`)}`));
  });
});

describe('a batch', () => {
  it('fails only the job that is at fault', async () => {
    const pool = new EnginePool(1, engine);
    const damaged = { ...request(PROSE), format: 'unknown' as 'text' };
    const results = await Promise.allSettled(
      [request(PROSE), damaged, request(longText(3))].map((each) => pool.analyze(each)),
    ).finally(() => pool.dispose());
    assert.deepEqual(
      results.map((result) => result.status === 'fulfilled' && result.value.sentences.length),
      [2, false, 3],
    );
  });
});
