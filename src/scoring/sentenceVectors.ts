import { once, range } from 'es-toolkit';
import type { Backend, FloatMatrix } from './backend';
import { createEncode, distancesOf, embeddingOf } from './context/encodings';
import { createMeasure } from './distances/distanceScorer';
import { embedAlone, embedSections } from './distances/embeddings';
import { planPassages, planSections } from './distances/passages';
import { encodeSentences } from './distances/units';
import { type Method, TRAITS } from './methods';
import type { Profile } from './profile';
import { type Cache, type Distances, type Excerpt, NO_CACHE } from './scorer';

/** Computes embeddings and distances for an excerpt's sentences, without scoring them. */
export interface SentenceVectors {
  /** The embeddings that `method` measures its distances on. */
  embed(excerpt: Excerpt, method: Method, signal?: AbortSignal): Promise<Float32Array[]>;
  /** The distances that the context method reports. */
  measure(excerpt: Excerpt, signal?: AbortSignal): Promise<Distances[]>;
}

/** `isStock` is true if the context model was trained with this encoder and profile. */
export function createSentenceVectors(
  backend: Backend,
  profile: Profile,
  cache: Cache,
  isStock: boolean,
): SentenceVectors {
  const { tokens } = backend;
  // This shares the context model's cache, and truncates long sentences in the same way.
  const encode = once(() => createEncode({ backend, profile }, cache));
  const measureRmd = once(() => createMeasure('rmd', backend, profile, cache));
  return {
    async embed(excerpt, method, signal) {
      const { level, usesContextModel } = TRAITS[method];
      if (usesContextModel && isStock)
        return (await encode()(excerpt.sentences, signal)).map((each) => embeddingOf(each).slice());
      if (level !== 'sentenceInDocument') return rowsOf(await embedAlone(excerpt, backend, signal));
      const sections = planSections(planPassages(encodeSentences(excerpt, tokens), tokens));
      return rowsOf((await embedSections(sections, tokens, NO_CACHE, signal)).ofUnits);
    },
    async measure(excerpt, signal) {
      if (!isStock) return measureRmd()(excerpt, { signal });
      return (await encode()(excerpt.sentences, signal)).map(distancesOf);
    },
  };
}

function rowsOf({ data, columns }: FloatMatrix): Float32Array[] {
  return range(data.length / columns || 0).map((i) => data.slice(i * columns, (i + 1) * columns));
}
