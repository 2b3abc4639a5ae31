import assert from 'node:assert/strict';
import { DiskCache } from '../../src/research/evaluation/cache';
import type { Measurement } from '../../src/research/evaluation/measurement';
import { heatMap } from '../../src/research/evaluation/report/plots';
import { evaluateMatrix } from '../../src/research/evaluation/speech/matrix';
import { loadLexicon } from '../../src/research/speech/lexicon';
import { useFolder } from '../support/cli';

/** 24 words, of which none is a preposition that can be swapped. */
const TEXT =
  'The old keeper opened the heavy wooden gates, and three small barges carried fresh grain, wet timber and cheap coal past the quiet village.';
const MODELS: Record<string, (text: string) => string> = {
  untuned: () => 'nothing',
  'level-0': (text) => text,
  'level-2': () => TEXT,
  mixed: (text) => text,
};

describe('the matrix of training and test levels', () => {
  const path = useFolder();

  it('scores each model at each level, on the rows that can take every level', async () => {
    const lines: Measurement[] = [];
    const measuring = evaluateMatrix({
      set: 'made',
      documents: [
        { text: 'Too short.', summary: 'Short' },
        { text: TEXT },
        { text: TEXT, summary: TEXT },
      ],
      limit: 300,
      models: Object.keys(MODELS),
      openModel: (name) =>
        Promise.resolve({
          identity: name,
          summarize: (texts) =>
            Promise.resolve(texts.map((text) => ({ text: MODELS[name](text), unfinished: false }))),
          dispose: () => undefined,
        }),
      lexicon: loadLexicon(),
      seed: 0,
      cache: new DiskCache(path()),
    });
    for await (const line of measuring) lines.push(line);
    const inWords = (name: string): (number | undefined)[] =>
      Object.values(lines.find((line) => line.name === name)!.figures).map(
        (points) => points && Math.round((points * 24) / 100),
      );

    assert.ok(lines.every(({ n }) => n === 1));
    assert.deepEqual(inWords('level-0'), [24, 23, 22, 21, 20, 19, 16, 13, 10]);
    assert.equal(lines[0].figures['level 0'], 50);
    assert.deepEqual(inWords('matched − untuned').slice(0, 4), [24, undefined, 24, undefined]);
    assert.deepEqual(inWords('mixed − matched').slice(0, 4), [0, undefined, -2, undefined]);
    assert.ok(!lines.some(({ name }) => name === 'mixed − level-5'));
  });

  it('is drawn with a cell for each figure, coloured by its sign', () => {
    const figures = { a: -2, b: 0, c: 2, d: undefined };
    const svg = heatMap([{ table: 'T', name: '<b>', n: 1, figures }], Object.keys(figures));
    const fills = [...svg.matchAll(/<rect [^>]*fill="([^"]+)"/g)].map(([, fill]) => fill);
    assert.deepEqual(fills, ['rgb(240, 160, 88)', 'rgb(247, 247, 247)', 'rgb(77, 159, 219)']);
    assert.ok(svg.includes('&lt;b&gt;') && svg.includes('>-2.0<'));
  });
});
