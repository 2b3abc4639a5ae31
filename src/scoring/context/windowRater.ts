import type { Span } from '../../text/span';
import type { Backend, Rows } from '../backend';
import { mix } from '../hash';
import { AT, type Reading, SURFACE } from '../readings/readings';
import { type Cache, type Rating, toProbability } from '../scorer';
import { countValues } from './features/repetition';
import {
  buildFeatures,
  FEATURE_NAMES,
  measureForm,
  type WindowContents,
} from './features/windowFeatures';
import { explain } from './kinds';
import { readVerdicts } from './verdicts';
import { keepNoticesWhole, keepQuotationsWhole, keepReferences, keepSpeech } from './wholes';

/** Probabilities, chosen on the held-out part of the training pages. See the model card. */
export const CONTEXT_PRESETS = { cautious: 0.9, balanced: 0.75, aggressive: 0.5 };

/** In log odds. A run of emoji holds no words, so a mistake costs less than with any other text. */
const EMOJI_LEAD = 2;

const TOPIC_FIT_COLUMN = FEATURE_NAMES.indexOf('relativeTopicFit');

/** What the user's own profile says of a sentence, in log odds. */
export interface Evidence {
  /** To add to the model's. */
  added: number;
  /** That the sentence is foreign to the user's texts, which holds whatever the model says. */
  foreign: number;
}

export interface WindowInput extends WindowContents {
  /** One for each reading. */
  evidence?: readonly Evidence[];
  /** The whole document's lists of references. */
  references: readonly Span[];
}

/** Gives a rating for each sentence of the window's core. */
export type WindowRater = (input: WindowInput) => Promise<Rating[]>;

export function createWindowRater(backend: Backend, cache: Cache): WindowRater {
  /** A row for each sentence: the model's logits, and last the feature that a reason needs. */
  async function runModel(contents: WindowContents): Promise<Rows> {
    const { readings } = contents;
    const form = measureForm(contents);
    const key = fingerprint(readings, form);
    const cached = cache.get(key);
    if (cached) return { data: cached, columns: cached.length / readings.length };

    const features = await buildFeatures(readings, form, backend.multiply);
    const logits = await backend.contextModel(features);
    const columns = logits.columns + 1;
    const data = new Float32Array(readings.length * columns);
    readings.forEach((_, i) => {
      data.set(logits.data.subarray(i * logits.columns, (i + 1) * logits.columns), i * columns);
      data[(i + 1) * columns - 1] = features.data[i * features.columns + TOPIC_FIT_COLUMN];
    });
    cache.set(key, data);
    return { data, columns };
  }

  return async (input) => {
    const { window, sentences, readings, evidence } = input;
    const results = await runModel(input);
    const verdicts = readVerdicts(results, sentences.slice(window.from, window.to), readings);
    const lookalikes = countValues(readings, AT.shapeHash);
    const core = sentences.slice(window.coreFrom, window.coreTo);
    const ratings = core.map((_, k): Rating => {
      const i = window.coreFrom - window.from + k;
      const { ceiling, standing, seemsOffTopic, seemsCode } = verdicts[i];
      const { added = 0, foreign = -Infinity } = evidence?.[i] ?? {};
      const isEmoji = readings[i][SURFACE.emoji] > 0.5 && readings[i][AT.wordCount] === 0;
      const own = verdicts[i].raw + (isEmoji ? EMOJI_LEAD : 0);
      const raw = Math.min(ceiling, Math.max(own + added, foreign));
      const { kind, reason } = explain(readings[i], {
        seemsOffTopic,
        seemsCode,
        isForeignToProfile: foreign > Math.max(0, verdicts[i].raw),
        seemsComment: standing.otherwise === 'comment',
        relativeTopicFit: results.data[(i + 1) * results.columns - 1],
        lookalikes: lookalikes.get(readings[i][AT.shapeHash])!,
        hasNoisyNeighbour: verdicts[i - 1]?.raw > 0 || verdicts[i + 1]?.raw > 0,
      });
      return { score: toProbability(raw), raw, kind, reason, standing };
    });
    keepNoticesWhole(core, ratings);
    keepQuotationsWhole(core, ratings);
    keepSpeech(core, ratings);
    keepReferences(input.references, core, ratings);
    return ratings;
  };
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
    for (let at = AT.surface; at < AT.topic; at++) add(reading[at] * 65536);
  }
  for (const values of others) for (const value of values) add(value * 4096);
  return `window ${readings.length} ${first} ${second}`;
}
