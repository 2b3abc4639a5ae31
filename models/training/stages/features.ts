// Makes the training examples, and writes what the product would give the context model for each.
import { mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { chunk, clamp, range, uniqBy } from 'es-toolkit';
import { TRAINED } from '../../../scripts/build/models';
import { Random } from '../../../src/research/random';
import { openBackend } from '../../../src/runtime/backend';
import type { Backend } from '../../../src/scoring/backend';
import {
  createEncode,
  embeddingOf,
  type Encode,
  type Encoding,
} from '../../../src/scoring/context/encodings';
import {
  FEATURE_GROUPS,
  FEATURE_NAMES,
  measureWindow,
} from '../../../src/scoring/context/features/windowFeatures';
import { OUTPUTS } from '../../../src/scoring/context/outputs';
import { ENCODED_NAMES, measureEncoded } from '../../../src/scoring/context/stages';
import { planWindows, type Window } from '../../../src/scoring/context/windows';
import { readDocument } from '../../../src/scoring/document';
import { parseProfile, type Profile } from '../../../src/scoring/profile';
import { NO_CACHE } from '../../../src/scoring/scorer';
import { type Document, type Sentence, toSource } from '../../../src/text/document';
import { hashText } from '../../../src/text/hash';
import { FOLDS, loadCorpus } from '../corpus';
import { type Example, LABEL } from '../draft';
import { sourcesOf } from '../examples/mix';
import { type Part, runStage } from './stage';

/** A few pages are whole books of links, and would outweigh hundreds of others. */
const MOST_WINDOWS = 2;
/** Enough to fill the encoder's batches. */
const SOURCES_AT_ONCE = 40;
const LABEL_CODES = Object.values(LABEL).join('');
/** All is stored in 16 bits, which halves the memory that training needs. Terms are whole numbers. */
const STEPS = [...FEATURE_NAMES, ...ENCODED_NAMES].map((name) =>
  name.includes('Term') ? 1 : 1024,
);
const LARGEST = 2 ** 15 - 1;

interface Plan {
  document: Document;
  labels: string;
  windows: Window[];
}

class Dump {
  readonly #backend: Backend;
  readonly #encode: Encode;
  readonly #files: Record<string, number>;
  readonly #known = new Map<string, { encoding: Encoding; row: number }>();

  constructor(folder: string, backend: Backend, profile: Profile) {
    this.#backend = backend;
    this.#encode = createEncode({ backend, profile }, NO_CACHE);
    const names = ['features', 'shares', 'sentences', 'embeddings', 'texts'];
    this.#files = Object.fromEntries(
      names.map((name) => [name, openSync(join(folder, `${name}.bin`), 'w')]),
    );
  }

  /** Gives the length of each window that it wrote, for each example. */
  async add(examples: readonly Example[]): Promise<number[][]> {
    const plans = examples.map((example): Plan => {
      const document = readDocument({ ...example, method: 'context' });
      const all = planWindows(document.sentences);
      const windows = all.length > 1 ? new Random(example.text).run(all, MOST_WINDOWS) : all;
      return { document, labels: example.labels, windows };
    });
    await this.#learn(
      plans.flatMap(({ document, windows }) =>
        document.sentences.slice(windows[0]?.from, windows.at(-1)?.to),
      ),
    );
    for (const plan of plans) for (const window of plan.windows) await this.#write(plan, window);
    return plans.map(({ windows }) => windows.map(({ from, to }) => to - from));
  }

  async #write({ document, labels }: Plan, window: Window): Promise<void> {
    const inside = document.sentences.slice(window.from, window.to);
    const entries = inside.map(({ inline }) => this.#known.get(inline.text)!);
    const { features, counted } = measureWindow(document, window, this.#backend);
    const encodings = entries.map(({ encoding }) => encoding);
    const encoded = await measureEncoded(encodings, counted, this.#backend.multiply);
    const rounded = new Int16Array(inside.length * STEPS.length);
    const shares = new Uint8Array(inside.length * LABEL_CODES.length);
    inside.forEach((sentence, i) => {
      let k = 0;
      for (const { data, columns } of [features, encoded]) {
        for (let at = i * columns; at < (i + 1) * columns; at++, k++)
          rounded[i * STEPS.length + k] = clamp(Math.round(data[at] * STEPS[k]), -LARGEST, LARGEST);
      }
      if (window.from + i < window.coreFrom || window.from + i >= window.coreTo) return;
      const pieces = toSource(document, sentence).map(({ start, end }) => labels.slice(start, end));
      const own = pieces.join('');
      for (const { 0: run } of own.matchAll(/(.)\1*/g))
        shares[i * LABEL_CODES.length + LABEL_CODES.indexOf(run[0])] +=
          (255 * run.length) / own.length;
    });
    writeSync(this.#files.features, rounded);
    writeSync(this.#files.shares, shares);
    const about = entries.flatMap(({ row }, i) => [row, counted[i].counts.words]);
    writeSync(this.#files.sentences, Int32Array.from(about));
  }

  async #learn(sentences: readonly Sentence[]): Promise<void> {
    const missing = uniqBy(
      sentences.filter(({ inline }) => !this.#known.has(inline.text)),
      ({ inline }) => inline.text,
    );
    const { width } = this.#backend.tokens;
    const embeddings = new Int16Array(missing.length * width);
    (await this.#encode(missing)).forEach((encoding, i) => {
      const embedding = embeddingOf(encoding);
      for (let d = 0; d < width; d++)
        embeddings[i * width + d] = Math.round(embedding[d] * LARGEST);
      this.#known.set(missing[i].inline.text, { encoding, row: this.#known.size });
    });
    writeSync(this.#files.embeddings, embeddings);
    const texts = missing.map(({ source }) => `${JSON.stringify(source.slice(0, 160))}\n`);
    writeSync(this.#files.texts, texts.join(''));
  }
}

/**
 * The wording model all but remembers its own sentences, and the context model would trust it too
 * far. So each of those is scored with weights that were fitted without its site.
 */
function crossFitted(backend: Backend, folder: string): Backend {
  const read = (name: string): ArrayBuffer =>
    new Uint8Array(readFileSync(join(folder, name))).buffer;
  const byFold = range(FOLDS).map((fold) => new Int8Array(read(`without-${fold}.bin`)));
  const pairs = chunk([...new Int32Array(read('folds.bin'))], 2);
  const weights = new Map(pairs.map(([hash, fold]) => [hash, byFold[fold]]));
  return {
    ...backend,
    wordingWeights: (text) => weights.get(hashText(text)) ?? backend.wordingWeights(text),
  };
}

runStage(async (settings: Part & Record<'corpus' | 'encoders' | 'wording' | 'output', string>) => {
  const { part, parts, encoders } = settings;
  const folder = join(settings.output, String(part));
  mkdirSync(folder);
  const corpus = loadCorpus(settings.corpus);
  const sources = [true, false]
    .flatMap((heldOut) => sourcesOf(corpus, heldOut))
    .filter((_, i) => i % parts === part);

  const backend = await openBackend({ modelsFolder: encoders, threads: 1 });
  const gaussians = join(encoders, TRAINED.gaussians);
  const profile = parseProfile(readFileSync(gaussians, 'utf8'), gaussians);
  const dump = new Dump(folder, crossFitted(backend, settings.wording), profile);
  const examples = [];
  for (const [i, some] of chunk(sources, SOURCES_AT_ONCE).entries()) {
    const made = some.flatMap((source) =>
      Array.from(source.examples(), ([recipe, example]) => ({ source, recipe, example })),
    );
    const windows = await dump.add(made.map(({ example }) => example));
    examples.push(
      ...made.map(({ source, recipe }, k) => ({ ...source, recipe, windows: windows[k] })),
    );
    if (i % 25 === 0) console.log(`${i * SOURCES_AT_ONCE} of ${sources.length} documents`);
  }
  const names = {
    groups: FEATURE_GROUPS,
    encoded: ENCODED_NAMES,
    outputs: OUTPUTS,
    labels: Object.keys(LABEL),
  };
  writeFileSync(join(folder, 'index.json'), JSON.stringify({ ...names, steps: STEPS, examples }));
});
