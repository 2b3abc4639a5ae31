// Writes the product's own features for a share of the training examples, for train.py to read.
import { mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Random } from '../../src/research/random';
import type { Backend } from '../../src/scoring/backend';
import {
  buildFeatures,
  FEATURE_GROUPS,
  FEATURE_NAMES,
  measureForm,
} from '../../src/scoring/context/features/windowFeatures';
import { planWindows } from '../../src/scoring/context/windows';
import { hashText } from '../../src/scoring/hash';
import { parseProfile } from '../../src/scoring/profile';
import {
  AT,
  createSentenceReader,
  type Reading,
  type SentenceReader,
} from '../../src/scoring/readings/readings';
import { locateUnits } from '../../src/text/markup';
import { splitSentences } from '../../src/text/sentences';
import { describeInputs, PROFILE } from './contract';
import { openTrainingData, readCorpus } from './corpus';
import { type Example, LABEL } from './draft';
import { openTrainingBackend, WORK_FOLDER } from './embeddingStore';
import { sourcesOf } from './examples';

/** A few pages are whole books of links, and would outweigh hundreds of others. */
const MOST_WINDOWS = 3;
const TARGET_NAMES = ['embeddingRow', 'words', ...Object.keys(LABEL)];
const LABEL_CODES = Object.values(LABEL).join('');

class Dump {
  readonly #backend: Backend;
  readonly #read: SentenceReader;
  readonly #files: Record<string, number>;
  readonly #known = new Map<string, { reading: Reading; row: number }>();

  constructor(folder: string, backend: Backend) {
    this.#backend = backend;
    this.#read = createSentenceReader(backend, parseProfile(readFileSync(PROFILE, 'utf8'), PROFILE));
    const open = (name: string): [string, number] => [name, openSync(join(folder, `${name}.bin`), 'w')];
    this.#files = Object.fromEntries(['features', 'targets', 'embeddings', 'texts'].map(open));
  }

  /** Gives the length of each window that it wrote. */
  async add({ text, labels, format, markup }: Example): Promise<number[]> {
    const sentences = splitSentences(text, format);
    const places = markup && locateUnits(markup, sentences);
    const all = planWindows(sentences.map(({ source }) => hashText(source)));
    const windows = new Random(text).run(all, MOST_WINDOWS);
    for (const window of windows) {
      const inside = sentences.slice(window.from, window.to);
      const entries = await this.#lookUp(inside.map(({ source }) => source));
      const readings = entries.map(({ reading }) => reading);
      const form = measureForm({ window, sentences, places, readings });
      const { data, columns } = await buildFeatures(readings, form, this.#backend.multiply);
      const named = new Float32Array(inside.length * FEATURE_NAMES.length);
      const targets = new Float32Array(inside.length * TARGET_NAMES.length);
      inside.forEach(({ start, end }, i) => {
        const row = data.subarray(i * columns, i * columns + FEATURE_NAMES.length);
        named.set(row, i * FEATURE_NAMES.length);
        targets.set([entries[i].row, readings[i][AT.wordCount]], i * TARGET_NAMES.length);
        if (window.from + i < window.coreFrom || window.from + i >= window.coreTo) return;
        for (const label of labels.slice(start, end))
          targets[i * TARGET_NAMES.length + 2 + LABEL_CODES.indexOf(label)] += 1 / (end - start);
      });
      writeSync(this.#files.features, named);
      writeSync(this.#files.targets, targets);
    }
    return windows.map(({ from, to }) => to - from);
  }

  async #lookUp(sources: readonly string[]): Promise<{ reading: Reading; row: number }[]> {
    const missing = [...new Set(sources)].filter((source) => !this.#known.has(source));
    (await this.#read(missing)).forEach((reading, i) => {
      this.#known.set(missing[i], { reading, row: this.#known.size });
      writeSync(this.#files.embeddings, reading.subarray(AT.embedding));
      writeSync(this.#files.texts, `${JSON.stringify(missing[i].slice(0, 160))}\n`);
    });
    return sources.map((source) => this.#known.get(source)!);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { share: { type: 'string', default: '1/1' } },
    allowPositionals: true,
  });
  const [share, shares] = values.share.split('/').map(Number);
  const folder = join(WORK_FOLDER, 'features', String(share));
  mkdirSync(folder, { recursive: true });
  const corpus = await readCorpus(positionals);
  const data = openTrainingData(positionals[0]);
  const sources = [true, false]
    .flatMap((heldOut) => sourcesOf(corpus, data, heldOut))
    .filter((_, i) => i % shares === share - 1);

  const dump = new Dump(folder, await openTrainingBackend());
  const examples = [];
  for (const [i, source] of sources.entries()) {
    for (const [recipe, example] of source.examples())
      examples.push({ ...source, recipe, windows: await dump.add(example) });
    if (i % 200 === 0) console.log(`${i} of ${sources.length} documents, ${examples.length} examples`);
  }
  const index = { groups: FEATURE_GROUPS, targets: TARGET_NAMES, examples };
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...(await describeInputs()), ...index }));
}

void main();
