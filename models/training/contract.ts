import MarkdownIt from 'markdown-it';
import { readFileSync } from 'node:fs';
import { digestOf } from '../../src/base/digest';
import { convertHtml } from '../../src/formats/documents/html/convert';
import { Random } from '../../src/research/random';
import type { Backend, Multiply, Rows } from '../../src/scoring/backend';
import {
  buildFeatures,
  FEATURE_NAMES,
  measureForm,
} from '../../src/scoring/context/features/windowFeatures';
import { planWindows } from '../../src/scoring/context/windows';
import { stack } from '../../src/scoring/distances/pooling';
import { hashText } from '../../src/scoring/hash';
import { parseProfile } from '../../src/scoring/profile';
import { createSentenceReader } from '../../src/scoring/readings/readings';
import { locateUnits } from '../../src/text/markup';
import { splitSentences } from '../../src/text/sentences';
import { PROSE_FORMATS } from '../../src/text/span';
import encoder from '../encoder.json';

export const PROFILE = 'models/context.profile.json';
const PROBE = 'models/training/probe.md';
/** Far coarser than the last bits in which two versions of Node may differ. */
const DECIMALS = 3;

/** What the context model expects to be given. Training writes it into the model's metadata. */
export interface InputContract {
  /** The names of its inputs, in order, before the embedding. */
  features: readonly string[];
  /** Of the encoder's name, and of all that the product makes of a fixed text. */
  fingerprint: string;
}

/** Plain arithmetic stands in for the encoder and the runtime, whose numbers differ a little between processors. */
export async function describeInputs(probe = readFileSync(PROBE, 'utf8')): Promise<InputContract> {
  const embed = (sentences: readonly string[]): Promise<Rows> =>
    Promise.resolve(stack(sentences.map(embedWords), encoder.width));
  const backend = {
    encoder: { id: encoder.multilingual.id, embed },
    multiply,
  } as unknown as Backend;
  const read = createSentenceReader(backend, parseProfile(readFileSync(PROFILE, 'utf8'), PROFILE));

  const outputs: unknown[] = [encoder.multilingual.id];
  const page = convertHtml(new MarkdownIt().render(probe));
  for (const { text, format, markup } of [
    ...PROSE_FORMATS.map((format) => ({ text: probe, format, markup: undefined })),
    { ...page, format: 'markdown' as const },
  ]) {
    const sentences = splitSentences(text, format);
    const readings = await read(sentences.map(({ source }) => source));
    const places = markup && locateUnits(markup, sentences);
    const [window] = planWindows(sentences.map(({ source }) => hashText(source)));
    const form = measureForm({ window, sentences, places, readings });
    const { data } = await buildFeatures(readings, form, multiply);
    outputs.push(
      sentences.map(({ start, end, source }) => [start, end, source]),
      Array.from(data, (value) => Math.round(value * 10 ** DECIMALS)),
    );
  }
  outputs.push(planWindows(Array.from({ length: 2000 }, (_, i) => hashText(`Sentence ${i}`))));
  return { features: FEATURE_NAMES, fingerprint: digestOf(outputs).slice(0, 32) };
}

/** Sentences that share words come out alike, so that the similarity features have work to do. */
function embedWords(sentence: string): Float32Array {
  const sum = new Float32Array(encoder.width);
  for (const word of sentence.split(' ')) {
    const random = new Random(word);
    sum.forEach((value, i) => (sum[i] = value + random.integer(-100, 100)));
  }
  const length = Math.sqrt(sum.reduce((total, value) => total + value * value, 0));
  return sum.map((value) => value / length);
}

const multiply: Multiply = (left, right) => {
  const data = new Float32Array((left.data.length / left.columns) * right.columns).map((_, at) => {
    const [row, column] = [Math.floor(at / right.columns), at % right.columns];
    let sum = 0;
    for (let k = 0; k < left.columns; k++) {
      sum += left.data[row * left.columns + k] * right.data[k * right.columns + column];
    }
    return sum;
  });
  return Promise.resolve({ data, columns: right.columns });
};
