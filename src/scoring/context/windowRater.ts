import type { Block, Sentence } from '../../text/sentences';
import type { Backend } from '../backend';
import { mix } from '../hash';
import { AT, type Reading } from '../readings/readings';
import { type Cache, type Rating, toProbability } from '../scorer';
import { measureLayout } from './features/layout';
import { countValues } from './features/repetition';
import { buildFeatures, FEATURE_NAMES } from './features/windowFeatures';
import { explain } from './kinds';
import { keepNoticesWhole, keepQuotationsWhole } from './wholes';
import type { Window } from './windows';

/** Probabilities, chosen on the held-out part of the training pages. See the model card. */
export const CONTEXT_PRESETS = { cautious: 0.9, balanced: 0.7, aggressive: 0.5 };

/** What is cached of each sentence in a window. The first four are the model's logits. */
const RESULT = {
  noise: 0,
  offTopic: 1,
  code: 2,
  headline: 3,
  relativeTopicFit: 4,
  lookalikes: 5,
  width: 6,
};
/** In log odds: a sentence with one chance in eight of being the headline scores one half at most. */
const HEADLINE_MARGIN = 2;
const LONGEST_HEADLINE = 250;
const TOPIC_FIT_COLUMN = FEATURE_NAMES.indexOf('relativeTopicFit');

export interface WindowInput {
  window: Window;
  /** The whole document's. */
  sentences: readonly Sentence[];
  /** The window's, margins included. */
  readings: readonly Reading[];
  /** Log odds to add to the model's, one for each reading. */
  evidence?: readonly number[];
}

/** Gives a rating for each sentence of the window's core. */
export type WindowRater = (input: WindowInput) => Promise<Rating[]>;

export function createWindowRater(backend: Backend, cache: Cache): WindowRater {
  async function runModel({
    window,
    sentences,
    readings,
    evidence,
  }: WindowInput): Promise<Float32Array> {
    const layouts = readings.map((_, i) => measureLayout(sentences, window.from + i));
    const key = fingerprint(readings, evidence ? [...layouts, evidence] : layouts);
    const cached = cache.get(key);
    if (cached) return cached;

    const features = await buildFeatures(readings, layouts, backend.multiply);
    const logits = await backend.contextModel(features);
    const lookalikes = countValues(readings, AT.shapeHash);
    const results = new Float32Array(readings.length * RESULT.width);
    readings.forEach((reading, i) => {
      const row = i * RESULT.width;
      for (let k = 0; k < logits.columns; k++)
        results[row + k] = logits.data[i * logits.columns + k];
      if (evidence) results[row + RESULT.noise] += evidence[i];
      results[row + RESULT.relativeTopicFit] =
        features.data[i * features.columns + TOPIC_FIT_COLUMN];
      results[row + RESULT.lookalikes] = lookalikes.get(reading[AT.shapeHash])!;
    });
    spareHeadline(results, sentences.slice(window.from, window.to));
    cache.set(key, results);
    return results;
  }

  return async (input) => {
    const results = await runModel(input);
    const { from, coreFrom, coreTo } = input.window;
    const ratings = input.readings.slice(coreFrom - from, coreTo - from).map((reading, i) => {
      const row = (coreFrom - from + i) * RESULT.width;
      const raw = results[row + RESULT.noise];
      const { kind, reason } = explain(reading, {
        seemsOffTopic: results[row + RESULT.offTopic] > 0,
        seemsCode: results[row + RESULT.code] > 0,
        relativeTopicFit: results[row + RESULT.relativeTopicFit],
        lookalikes: results[row + RESULT.lookalikes],
        hasNoisyNeighbour: results[row - RESULT.width] > 0 || results[row + RESULT.width] > 0,
      });
      return { score: toProbability(raw), raw, kind, reason };
    });
    const core = input.sentences.slice(coreFrom, coreTo);
    keepNoticesWhole(core, ratings);
    keepQuotationsWhole(core, ratings);
    return ratings;
  };
}

/** A headline amid a page's menus looks like one of them, so the model picks it out separately. */
function spareHeadline(results: Float32Array, sentences: readonly Sentence[]): void {
  const odds = new Map<Block, number>();
  let total = 1;
  sentences.forEach(({ block }, i) => {
    const value = Math.exp(results[i * RESULT.width + RESULT.headline]);
    odds.set(block, (odds.get(block) ?? 0) + value);
    total += value;
  });
  sentences.forEach(({ block }, i) => {
    if (block.length > LONGEST_HEADLINE) return;
    const ceiling = Math.log(Math.max(total / odds.get(block)! - 1, 1e-3)) - HEADLINE_MARGIN;
    const at = i * RESULT.width + RESULT.noise;
    results[at] = Math.min(results[at], ceiling);
  });
}

/** 64 bits that change with anything that the window's features are built from. */
function fingerprint(readings: readonly Reading[], others: readonly (readonly number[])[]): string {
  let [first, second] = [1, 2];
  const add = (value: number): void => {
    first = mix(first, value);
    second = mix(second + 1, ~value);
  };
  for (const reading of readings) {
    add(reading[AT.textHash]);
    add(reading[AT.shapeHash]);
    for (let at = AT.surface; at < AT.embedding; at++) add(reading[at] * 65536);
  }
  for (const values of others) for (const value of values) add(value * 65536);
  return `window ${readings.length} ${first} ${second}`;
}
