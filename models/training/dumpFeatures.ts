// Writes the product's own features for a share of the training examples, for train.py to read.
import { chunk } from 'es-toolkit';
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
import { planWindows, type Window } from '../../src/scoring/context/windows';
import { hashText } from '../../src/scoring/hash';
import { parseProfile } from '../../src/scoring/profile';
import {
  AT,
  createSentenceReader,
  type Reading,
  type SentenceReader,
} from '../../src/scoring/readings/readings';
import { locateUnits } from '../../src/text/markup';
import { type Sentence, splitSentences } from '../../src/text/sentences';
import { describeInputs, PROFILE } from './contract';
import { openTrainingData, readCorpus } from './corpus';
import { type Example, LABEL } from './draft';
import { openTrainingBackend, WORK_FOLDER } from './embeddingStore';
import { sourcesOf } from './examples';

/** A few pages are whole books of links, and would outweigh hundreds of others. */
const MOST_WINDOWS = 3;
/** Enough to fill the encoder's batches. */
const SOURCES_AT_ONCE = 40;
const TARGET_NAMES = ['embeddingRow', 'words', ...Object.keys(LABEL)];
const LABEL_CODES = Object.values(LABEL).join('');

interface Plan extends Example {
  sentences: Sentence[];
  windows: Window[];
}

class Dump {
  readonly #backend: Backend;
  readonly #read: SentenceReader;
  readonly #files: Record<string, number>;
  readonly #known = new Map<string, { reading: Reading; row: number }>();

  constructor(folder: string, backend: Backend) {
    this.#backend = backend;
    this.#read = createSentenceReader(
      backend,
      parseProfile(readFileSync(PROFILE, 'utf8'), PROFILE),
    );
    const open = (name: string): [string, number] => [
      name,
      openSync(join(folder, `${name}.bin`), 'w'),
    ];
    this.#files = Object.fromEntries(['features', 'targets', 'embeddings', 'texts'].map(open));
  }

  /** Gives the length of each window that it wrote, for each example. */
  async add(examples: readonly Example[]): Promise<number[][]> {
    const plans = examples.map((example) => {
      const sentences = splitSentences(example.text, example.format);
      const all = planWindows(sentences.map(({ source }) => hashText(source)));
      return { ...example, sentences, windows: new Random(example.text).run(all, MOST_WINDOWS) };
    });
    await this.#learn(
      plans.flatMap(({ sentences, windows }) =>
        sentences.slice(windows[0]?.from, windows.at(-1)?.to),
      ),
    );
    for (const plan of plans) await this.#write(plan);
    return plans.map(({ windows }) => windows.map(({ from, to }) => to - from));
  }

  async #write({ labels, markup, sentences, windows }: Plan): Promise<void> {
    const places = markup && locateUnits(markup, sentences);
    for (const window of windows) {
      const inside = sentences.slice(window.from, window.to);
      const entries = inside.map(({ source }) => this.#known.get(source)!);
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
  }

  async #learn(sentences: readonly Sentence[]): Promise<void> {
    const sources = new Set(sentences.map(({ source }) => source));
    const missing = [...sources].filter((source) => !this.#known.has(source));
    (await this.#read(missing)).forEach((reading, i) => {
      this.#known.set(missing[i], { reading, row: this.#known.size });
      writeSync(this.#files.embeddings, reading.subarray(AT.topic));
      writeSync(this.#files.texts, `${JSON.stringify(missing[i].slice(0, 160))}\n`);
    });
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
  for (const [i, some] of chunk(sources, SOURCES_AT_ONCE).entries()) {
    const made = some.flatMap((source) =>
      Array.from(source.examples(), ([recipe, example]) => ({ source, recipe, example })),
    );
    const windows = await dump.add(made.map(({ example }) => example));
    examples.push(
      ...made.map(({ source, recipe }, k) => ({ ...source, recipe, windows: windows[k] })),
    );
    console.log(`${i * SOURCES_AT_ONCE + some.length} of ${sources.length} documents`);
  }
  const index = { groups: FEATURE_GROUPS, targets: TARGET_NAMES, examples };
  writeFileSync(
    join(folder, 'index.json'),
    JSON.stringify({ ...(await describeInputs()), ...index }),
  );
}

void main();
