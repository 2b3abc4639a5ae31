import assert from 'node:assert/strict';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EngineClient } from '../../src/engine/client';
import { meanRouge, rouge } from '../../src/research/measures/rouge';
import type { Precision } from '../../src/runtime/seq2seq/request';
import { ENGINE } from '../support/cli';
import { filesIn, TINY_T5_SUMMARIES } from '../support/summarizers';
import { runPython } from './python';

const ARTICLE = readFileSync('samples/article.txt', 'utf8').trim();
const TEXTS = [
  ...Object.keys(TINY_T5_SUMMARIES),
  `${ARTICLE}\n\n${ARTICLE}`,
  'Ana: Is the ferry running?\nTom: Not until 9, the river is too high.\nAna: I will take the bus.',
  'The café  reopened on 3 May 🎉🎉 after a £40,000 refit. https://example.org/a?b=1. x = f(y[0]).',
  'The council voted on Tuesday to close the old bridge for a year. Engineers found cracks in two of its piers. Buses will use the ring road meanwhile.',
];

describe('an exported summarizer', () => {
  const engine = new EngineClient({ script: ENGINE, device: 'cpu', threads: 1 });
  let folder: string;
  let pytorch: Record<string, string[]>;

  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'winnow-test-'));
    writeFileSync(join(folder, 'texts.json'), JSON.stringify(TEXTS));
    runPython('models/summarizer/reference_summaries.py', [folder]);
    pytorch = JSON.parse(readFileSync(join(folder, 'summaries.json'), 'utf8'));
  });
  after(() => {
    engine.dispose();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });

  async function summarize(model: string, precision?: Precision): Promise<string[]> {
    const files = await filesIn(model, precision);
    return (await engine.call('summarize', { files, texts: TEXTS })).map(({ text }) => text);
  }

  for (const name of ['flan-t5-small', 'tiny-bart', 'tiny-t5']) {
    it(`writes what PyTorch's greedy decoding does: ${name}`, async () => {
      assert.ok(new Set(pytorch[name]).size > TEXTS.length / 2, 'It ignores its input.');
      assert.deepEqual(await summarize(join(folder, name)), pytorch[name]);
    });
  }

  it("writes the same from a BART's own weights, also by way of a link", async () => {
    const saved = join(folder, 'saved-bart');
    assert.deepEqual(await summarize(saved), pytorch['tiny-bart']);
    const linked = join(folder, 'linked-bart');
    mkdirSync(linked);
    for (const name of readdirSync(saved)) symlinkSync(join(saved, name), join(linked, name));
    assert.deepEqual(await summarize(linked), pytorch['tiny-bart']);
  });

  it('is held to what PyTorch writes in the other suites too', () => {
    const expected = Object.values(TINY_T5_SUMMARIES);
    assert.deepEqual(expected, pytorch['tiny-t5'].slice(0, expected.length));
  });

  // Greedy decoding parts ways at the first close call, so the wording cannot be the same.
  it("stays nearer in 8 bits to each text's own summary than to another text's", async () => {
    const summaries = await summarize(join(folder, 'flan-t5-small'), 'int8');
    const [own, another] = [0, 2].map(
      (shift) =>
        meanRouge(summaries.map((text, i) => rouge(text, pytorch['flan-t5-small'].at(i - shift)!)))
          .rouge1,
    );
    assert.ok(own > 0.35 && own > 2 * another, `ROUGE-1 is ${own}, against ${another}.`);
  });
});
