import assert from 'node:assert/strict';
import { DiskCache } from '../../src/research/evaluation/cache';
import {
  evaluateRecovery,
  type RecoveryPlan,
} from '../../src/research/evaluation/evaluateRecovery';
import type { FindNoise, Measurement } from '../../src/research/evaluation/measurement';
import type { Finding } from '../../src/scoring/findings';
import { useFolder } from '../support/cli';

/** Each has 10 tokens and 8 words, and so does each piece of noise. Its summary is itself. */
const DOCUMENTS = ['Ann', 'Bob', 'Cy', 'Di', 'Ed', 'Flo'].map((name) => {
  const text = `${name} opened the gates. Three barges went through.`;
  return { text, summary: text };
});
const POOLS = {
  code: [],
  emoji: [],
  url: ['Visit u u u, u u u u.'],
  randomsent: ['Buy b b b, b b b b.'],
};

function flagging(pattern: RegExp): FindNoise {
  return async (texts) =>
    texts.map((text) => ({
      findings: Array.from(
        text.matchAll(pattern),
        ({ index, 0: found }) => ({ start: index, end: index + found.length }) as Finding,
      ),
      noiseFraction: 0,
      notices: [],
    }));
}
const PERFECT = flagging(/(Buy|Visit)[^.]*\./g);

describe('recovery', () => {
  const path = useFolder();
  let summarized: string[];

  async function measure(
    findNoise: FindNoise,
    changes: Partial<RecoveryPlan> = {},
    identity = 'copier',
  ) {
    summarized = [];
    const plan: RecoveryPlan = {
      sets: [{ name: 'locks', documents: DOCUMENTS }],
      kinds: ['randomsent'],
      amounts: [0.5],
      pools: POOLS,
      seed: 0,
      cache: new DiskCache(path()),
      summarizer: {
        identity,
        async summarize(texts) {
          summarized.push(...texts);
          return texts.map((text) => ({ text, unfinished: false }));
        },
      },
      ...changes,
    };
    const lines: Record<string, Measurement> = {};
    for await (const line of evaluateRecovery(plan, findNoise)) {
      lines[`${line.table}: ${line.name}`] = line;
    }
    return lines;
  }
  const rounded = ({ figures }: Measurement) =>
    Object.values(figures).map((value) => value && Number(value.toFixed(1)));
  const RECOVERY = 'Recovery of ROUGE-1: locks randomsent 0.5';
  const COST = 'Cost of filtering clean input: locks';

  it('is whole for a perfect filter, which costs nothing', async () => {
    const lines = await measure(PERFECT);
    assert.equal(lines['ROUGE: locks clean'].figures.rouge1, 100);
    assert.equal(rounded(lines['ROUGE: locks randomsent 0.5'])[0], 66.7);
    assert.deepEqual(rounded(lines[RECOVERY]), [33.3, 33.3, 1]);
    assert.deepEqual(lines[RECOVERY].intervals!.wonBack, [1, 1]);
    assert.deepEqual(rounded(lines[COST]), [0, 0, 0, 0]);
  });

  it('is nothing for a filter that does nothing', async () => {
    assert.deepEqual(rounded((await measure(flagging(/Zed/g)))[RECOVERY]), [33.3, 0, 0]);
  });

  it('charges a filter for the content that it removes', async () => {
    const lines = await measure(flagging(/(Buy|Three)[^.]*\./g));
    assert.equal(rounded(lines[COST])[0], 33.3);
    assert.deepEqual(rounded(lines[RECOVERY]), [33.3, 0, 0]);
  });

  it('resamples documents in pairs', async () => {
    const documents = DOCUMENTS.map(({ text }, i) => ({
      text,
      summary: text + ' x'.repeat(9 * i),
    }));
    const lines = await measure(PERFECT, { sets: [{ name: 'locks', documents }] });
    const [low, high] = lines['ROUGE: locks clean'].intervals!.rouge1;
    assert.ok(high - low > 20);
    assert.deepEqual(lines[COST].intervals!.rouge1, [0, 0]);
  });

  it('gives no share where nothing was lost', async () => {
    const documents = DOCUMENTS.map(({ text }) => ({ text, summary: 'Unrelated.' }));
    const { figures, intervals } = (
      await measure(PERFECT, { sets: [{ name: 'locks', documents }] })
    )[RECOVERY];
    assert.equal(figures.wonBack, undefined);
    assert.deepEqual(Object.keys(intervals!), ['lost', 'regained']);
  });

  it('leaves out documents with no summary, and kinds with no pool', async () => {
    const sets = [
      { name: 'locks', documents: [...DOCUMENTS, { text: 'No summary.', summary: ' ' }] },
      { name: 'bare', documents: [{ text: 'No summary.' }] },
    ];
    const lines = Object.values(await measure(PERFECT, { sets, kinds: ['code', 'url'] }));
    assert.deepEqual(new Set(lines.map(({ n }) => n)), new Set([DOCUMENTS.length]));
    assert.deepEqual(
      lines.filter(({ table }) => table === 'ROUGE').map(({ name }) => name),
      ['locks clean', 'locks clean, filtered', 'locks url 0.5', 'locks url 0.5, filtered'],
    );
  });

  it('takes the kinds in turn when they are mixed', async () => {
    const lines = await measure(PERFECT, { kinds: ['url', 'randomsent'], mixed: true });
    assert.equal(lines['Recovery of ROUGE-1: locks mixed 0.5'].figures.wonBack, 1);
    const count = (word: string) => summarized.filter((text) => text.includes(word)).length;
    assert.deepEqual([count('Visit'), count('Buy')], [3, 3]);
  });

  it('summarizes a text once for each summarizer, across runs', async () => {
    await measure(PERFECT, { sets: [{ name: 'locks', documents: DOCUMENTS.slice(2) }] });
    assert.equal(summarized.length, 8);
    await measure(PERFECT);
    assert.equal(summarized.length, 4);
    await measure(PERFECT, {}, 'another');
    assert.equal(summarized.length, 12);
  });
});
