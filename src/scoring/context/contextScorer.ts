import { once } from 'es-toolkit';
import { hashText, mix } from '../../text/hash';
import type { Span } from '../../text/span';
import { createMeasure } from '../distances/distanceScorer';
import { thresholdsFor } from '../profile';
import {
  type Cache,
  type Distances,
  type Excerpt,
  NO_DISTANCES,
  onlyRepeats,
  type Rating,
  type Scored,
  type Scorer,
  type Stock,
} from '../scorer';
import { adjust } from './adjustments';
import { createEncode, distancesOf } from './encodings';
import { LAYOUT_NAMES, writeLayout } from './features/layout';
import { isProse } from './features/windowFeatures';
import type { Prediction } from './outputs';
import { contextPresets } from './presets';
import { weighEvidence } from './profileEvidence';
import { rateSentences, seemsWall } from './ratings';
import { predict, type Tools } from './stages';
import { planWindows, type Window } from './windows';

/**
 * How many sentences are scored at once: enough to fill the encoder's batches, and few enough to
 * bound memory.
 */
export const STRETCH_LENGTH = 2000;

/**
 * The model always uses the shipped encoder and Gaussians. A user's `chosen` profile supplies the
 * reported distances. If it was fitted for this method, it also shifts the scores.
 */
export function createContextScorer(stock: Stock, cache: Cache, chosen?: Stock): Scorer {
  const { backend } = stock;
  const encoderOfAll = once(() => createEncode(stock, cache));
  const encoderInBulk = once(() => createEncode(stock, onlyRepeats(cache)));
  const measure = chosen && createMeasure('rmd', chosen.backend, chosen.profile, cache);
  const scale = chosen?.profile.thresholds.context && thresholdsFor(chosen.profile, 'rmd');

  return {
    presets: contextPresets(chosen?.profile.thresholds.context),
    async *score(excerpt, { signal, onProgress, wants, withoutDistances }) {
      const { text, sentences, language = 'en' } = excerpt;
      const isReadable = language === 'en' || chosen?.backend.encoder.multilingual;
      const encode = withoutDistances ? encoderInBulk() : encoderOfAll();
      const tools = { backend, encode, signal };
      const windows = planWindows(sentences).filter(
        ({ coreFrom, coreTo }) => !wants || sentences.slice(coreFrom, coreTo).some(wants),
      );
      for (const stretch of groupIntoStretches(windows)) {
        signal?.throwIfAborted();
        const offset = stretch[0].from;
        const part = sentences.slice(offset, stretch.at(-1)!.to);
        const own = await measure?.({ text, sentences: part }, { signal });
        const distances =
          own ?? (withoutDistances ? undefined : (await encode(part, signal)).map(distancesOf));
        const predictions = await Promise.all(
          stretch.map((window) =>
            withoutDistances
              ? predict(excerpt, window, tools)
              : recall(excerpt, window, tools, cache),
          ),
        );
        for (const [w, { from, coreFrom, coreTo, to }] of stretch.entries()) {
          const prediction = predictions[w];
          const isProseAt = (i: number): boolean => isProse(prediction.features, i);
          const evidence =
            own && scale && isReadable
              ? weighEvidence(own.slice(from - offset, to - offset), isProseAt, scale)
              : undefined;
          const all = rateSentences(prediction, sentences.slice(from, to), evidence);
          const ratings = all.slice(coreFrom - from, coreTo - from);
          adjust(sentences.slice(coreFrom, coreTo), ratings);
          const units = ratings.map((rating, k) =>
            toScored(rating, sentences, coreFrom + k, distances?.[coreFrom + k - offset]),
          );
          yield {
            units: wants ? units.filter(({ unit }) => wants(unit)) : units,
            seemsWall: seemsWall(prediction),
          };
        }
        onProgress?.(stretch.at(-1)!.coreTo / sentences.length);
      }
    },
  };
}

/**
 * Predicts through the cache, as an edit leaves most windows of a long text unchanged. Windows with
 * markup are not cached, since the key would have to cover it.
 */
async function recall(
  excerpt: Excerpt,
  window: Window,
  tools: Tools,
  cache: Cache,
): Promise<Prediction> {
  const count = window.to - window.from;
  const hasMarkup = excerpt.sentences.slice(window.from, window.to).some(({ place }) => place);
  if (hasMarkup || count === excerpt.sentences.length) return predict(excerpt, window, tools);
  const key = fingerprint(excerpt, window);
  const [features, logits] = [cache.get(`features ${key}`), cache.get(`logits ${key}`)];
  if (features && logits) {
    return {
      features: { data: features, columns: features.length / count },
      logits: { data: logits, columns: logits.length / count },
    };
  }
  const prediction = await predict(excerpt, window, tools);
  cache.set(`features ${key}`, prediction.features.data);
  cache.set(`logits ${key}`, prediction.logits.data);
  return prediction;
}

function toScored(
  { score, raw, kind, category, reason, body }: Rating,
  sentences: readonly Span[],
  sentence: number,
  { mdIn, mdBackground }: Distances = NO_DISTANCES,
): Scored {
  const { start, end } = sentences[sentence];
  const unit = { start, end, sentence };
  return { unit, mdIn, mdBackground, score, raw, kind, category, reason, body };
}

function groupIntoStretches(windows: readonly Window[]): Window[][] {
  const stretches: Window[][] = [];
  for (const window of windows) {
    const stretch = stretches.at(-1);
    if (stretch && window.to - stretch[0].from <= STRETCH_LENGTH) stretch.push(window);
    else stretches.push([window]);
  }
  return stretches;
}

/** A 64-bit hash of everything that a window's features depend on, apart from markup. */
function fingerprint(excerpt: Excerpt, { from, to }: Window): string {
  let [first, second] = [1, 2];
  const layout = new Float32Array(LAYOUT_NAMES.length);
  for (let i = from; i < to; i++) {
    const { source, hash } = excerpt.sentences[i];
    first = hashText(source, first);
    second = mix(second, hash);
    writeLayout(excerpt, i, layout, 0);
    for (const value of layout) {
      first = mix(first, value * 4096);
      second = mix(second + 1, ~(value * 4096));
    }
  }
  return `${to - from} ${first} ${second}`;
}
