// Writes the product's own features for every training example, for train.py to read.
import { openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { type DataFolder, readNoisePools } from '../../src/research/evaluation/dataFolder';
import { Random } from '../../src/research/random';
import { measureLayout } from '../../src/scoring/context/features/layout';
import { buildFeatures, FEATURE_NAMES } from '../../src/scoring/context/features/windowFeatures';
import { planWindows } from '../../src/scoring/context/windows';
import { hashText } from '../../src/scoring/hash';
import { parseProfile } from '../../src/scoring/profile';
import { AT, createSentenceReader, type Reading } from '../../src/scoring/readings/readings';
import { splitSentences } from '../../src/text/sentences';
import { describeInputs, PROFILE } from './contract';
import { CLEAN_GENRES, isHeldOut, openTrainingData } from './corpus';
import { LABEL } from './draft';
import { openTrainingBackend, WORK_FOLDER } from './embeddingStore';
import { examplesFromPage, examplesFromProse, type Named } from './examples';
import { Junk } from './junk';

const DOCUMENTS_A_GENRE = 600;
const RANDOM_SENTENCES = 21_000;
/** A few pages are whole books of links, and would outweigh hundreds of others. */
const MOST_WINDOWS = 5;
const TARGET_NAMES = ['embeddingRow', 'words', 'content', 'noise', 'offTopic', 'code', 'headline'];

function* examplesOf(data: DataFolder, heldOut: boolean): Generator<Named> {
  const pages = data.pages('wcxb').filter((page) => isHeldOut(page.site) === heldOut);
  const articles = pages.filter((page) => page.type === 'article');
  const pools = readNoisePools(data);
  // With C4 alone, the model would learn its style instead of learning what is off the topic.
  const others = ['xsum', 'cnndm', 'wikipedia'].flatMap((genre) =>
    data.clean(genre).flatMap(({ text }) =>
      splitSentences(text.slice(0, 1500), 'text')
        .slice(1, -1)
        .map(({ source }) => source),
    ),
  );
  const sampler = new Random('pool');
  pools.randomsent = [
    ...sampler.sample(pools.randomsent, RANDOM_SENTENCES),
    ...sampler.sample(others, RANDOM_SENTENCES / 3),
  ].filter((text) => isHeldOut(text) === heldOut);
  const summaries = ['xsum', 'cnndm']
    .flatMap((genre) => data.clean(genre).slice(-1000))
    .filter(({ text }) => isHeldOut(text) === heldOut);
  const junk = new Junk(pages, summaries);
  for (const page of pages)
    yield* examplesFromPage(page, { junk, pools, random: new Random(page.text) });
  for (const genre of CLEAN_GENRES) {
    for (const document of new Random(genre).sample(data.clean(genre), DOCUMENTS_A_GENRE)) {
      if (isHeldOut(document.text) !== heldOut) continue;
      const random = new Random(document.text);
      yield* examplesFromProse(genre, document, random.pick(articles), { junk, pools, random });
    }
  }
}

async function main(): Promise<void> {
  const data = openTrainingData(process.argv[2]);
  const backend = await openTrainingBackend();
  const read = createSentenceReader(backend, parseProfile(readFileSync(PROFILE, 'utf8'), PROFILE));
  const [featureFile, targetFile, embeddingFile] = ['features', 'targets', 'embeddings'].map(
    (name) => openSync(join(WORK_FOLDER, `${name}.f32`), 'w'),
  );
  const known = new Map<string, { reading: Reading; row: number }>();
  const index = [];
  let rows = 0;
  let example = 0;
  for (const heldOut of [true, false]) {
    for (const [recipe, { text, labels, format }] of examplesOf(data, heldOut)) {
      const sentences = splitSentences(text, format);
      const missing = [...new Set(sentences.map(({ source }) => source))].filter(
        (source) => !known.has(source),
      );
      (await read(missing)).forEach((reading, i) => {
        known.set(missing[i], { reading, row: known.size });
        writeSync(
          embeddingFile,
          reading.subarray(AT.embedding, (reading.length + AT.embedding) / 2),
        );
      });
      const windows = planWindows(sentences.map(({ source }) => hashText(source)));
      for (const window of new Random(recipe + example).run(windows, MOST_WINDOWS)) {
        const inside = sentences.slice(window.from, window.to);
        const entries = inside.map(({ source }) => known.get(source)!);
        const layouts = inside.map((_, i) => measureLayout(sentences, window.from + i));
        const features = await buildFeatures(
          entries.map(({ reading }) => reading),
          layouts,
          backend.multiply,
        );
        const named = new Float32Array(inside.length * FEATURE_NAMES.length);
        const targets = inside.flatMap(({ start, end }, i) => {
          const row = i * features.columns;
          named.set(
            features.data.subarray(row, row + FEATURE_NAMES.length),
            i * FEATURE_NAMES.length,
          );
          const isCore = window.from + i >= window.coreFrom && window.from + i < window.coreTo;
          return [
            entries[i].row,
            entries[i].reading[AT.wordCount],
            ...sharesOf(labels.slice(start, end)).map((share) => (isCore ? share : 0)),
          ];
        });
        writeSync(featureFile, named);
        writeSync(targetFile, Float32Array.from(targets));
        index.push({ example, recipe, heldOut, start: rows, length: inside.length });
        rows += inside.length;
      }
      if (++example % 2000 === 0)
        console.log(`${example} examples, ${rows} rows, ${known.size} sentences`);
    }
  }
  writeFileSync(
    join(WORK_FOLDER, 'index.json'),
    JSON.stringify({ ...(await describeInputs()), targets: TARGET_NAMES, windows: index }),
  );
}

/** The shares of a sentence that are content, noise of any kind, off-topic, code, and headline. */
function sharesOf(labels: string): number[] {
  const share = (label: string): number => (labels.split(label).length - 1) / labels.length;
  const [offTopic, code] = [share(LABEL.offTopic), share(LABEL.code)];
  const headline = share(LABEL.headline);
  return [
    share(LABEL.content) + headline,
    share(LABEL.noise) + offTopic + code,
    offTopic,
    code,
    headline,
  ];
}

void main();
