// Writes what distil.py reads: the stock model, and the tokens of sentences of every kind.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stockFile } from '../../scripts/build/download';
import { readNoisePools } from '../../src/research/evaluation/dataFolder';
import { Random } from '../../src/research/random';
import { loadTokenizer } from '../../src/runtime/encoder/tokenizer';
import { multilingual } from '../encoder.json';
import { openTrainingData, readCorpus } from './corpus';
import { WORK_FOLDER } from './embeddingStore';
import { drawSentences } from './sentenceGaussians';

const SENTENCES_A_TEXT = 150;
const SENTENCES_A_POOL = 8000;

async function main(): Promise<void> {
  const folders = process.argv.slice(2);
  const { pages, prose, authored } = await readCorpus(folders);
  const random = new Random('tokens');
  const linesOfPages = pages.map(({ text }) => text.map((line) => line.text));
  const sentences = [
    ...[...linesOfPages, ...[...prose, ...authored].map(({ text }) => [text])].flatMap((texts) =>
      drawSentences(texts, SENTENCES_A_TEXT, random),
    ),
    ...Object.values(readNoisePools(openTrainingData(folders[0]))).flatMap((pool) =>
      drawSentences(random.sample(pool, SENTENCES_A_POOL), SENTENCES_A_POOL, random),
    ),
  ];
  const tokens = [...new Set(sentences)].flatMap(loadTokenizer({ modelsFolder: 'dist/models' }));
  writeFileSync(join(WORK_FOLDER, 'tokens.bin'), Int32Array.from(tokens));
  const stock = await stockFile(multilingual, 'model.safetensors');
  writeFileSync(join(WORK_FOLDER, 'teacher.safetensors'), stock);
}

void main();
