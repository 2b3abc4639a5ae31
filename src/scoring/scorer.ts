import type { Observer } from '../base/progress';
import type { Medium, Sentence } from '../text/document';
import { hashText } from '../text/hash';
import type { Span } from '../text/span';
import type { AnalysisRequest, BodyOdds, Explanation, Preset } from './analysis';
import type { Backend } from './backend';
import type { Profile } from './profile';

/**
 * An encoder and a profile that was fitted with it. "Stock" means the pair that the context model
 * was trained with.
 */
export interface Stock {
  backend: Backend;
  profile: Profile;
}

/** Neighbouring sentences of `text`, which are read as one document. */
export interface Excerpt {
  text: string;
  sentences: readonly Sentence[];
  medium?: Medium;
  /** Its ISO 639-1 code. English when absent. */
  language?: string;
  /** The document is open in an editor, so what is measured of its sentences is worth keeping. */
  isOpen?: boolean;
}

/** What a method scores: a sentence, or a token. */
export interface Unit extends Span {
  /** The index of the unit's sentence in the excerpt. */
  sentence: number;
  continuesWord?: true;
}

export interface Measured {
  unit: Unit;
  raw: number;
  mdIn: number;
  mdBackground: number;
}

export type Distances = Pick<Measured, 'mdIn' | 'mdBackground'>;

/** For a unit whose distances were not asked for. */
export const NO_DISTANCES: Distances = { mdIn: NaN, mdBackground: NaN };

export interface Rating extends Explanation {
  score: number;
  raw: number;
  /** Set only by methods that assign roles. */
  body?: BodyOdds;
}

export type Scored = Measured & Rating;

/** Neighbouring units that were read together. */
export interface ScoredWindow {
  units: Scored[];
  /** Set if the window seems to be only an error page, a bot check, a consent wall or a paywall. */
  seemsWall?: boolean;
}

export interface ScoreOptions extends Observer, Pick<AnalysisRequest, 'withoutDistances'> {
  /** Selects the units to score (all by default). The other units are still used as context. */
  wants?: (unit: Span) => boolean;
}

/** Gives a method's raw values, in order. */
export type Measure = (excerpt: Excerpt, options: ScoreOptions) => Promise<Measured[]>;

export interface Scorer {
  presets: Record<Preset, number>;
  /** Gives the units in order, a stretch at a time, so that memory stays bounded. */
  score(excerpt: Excerpt, options: ScoreOptions): AsyncIterable<ScoredWindow>;
}

/**
 * Caches results such as embeddings, so that unchanged text is not encoded again after an edit. Any
 * entry may be evicted at any time.
 */
export interface Cache {
  get(key: string): Float32Array | undefined;
  set(key: string, value: Float32Array): unknown;
}

const REMEMBERED_KEYS = 2 ** 16;

/**
 * Stores a value only when its key comes a second time. Most text of a bulk run is seen once, and
 * evicted arrays would pile up outside the heap until a full garbage collection.
 */
export function onlyRepeats(cache: Cache): Cache {
  const hashes = new Int32Array(REMEMBERED_KEYS);
  return {
    get: (key) => cache.get(key),
    set(key, value) {
      const hash = hashText(key);
      if (hashes[hash & (REMEMBERED_KEYS - 1)] === hash) cache.set(key, value);
      hashes[hash & (REMEMBERED_KEYS - 1)] = hash;
    },
  };
}

export const NO_CACHE: Cache = { get: () => undefined, set: () => undefined };

/**
 * Returns each item's cached value. `make` is called once, with all the items that are not cached.
 */
export async function throughCache<Item>(
  cache: Cache,
  items: readonly Item[],
  keyOf: (item: Item) => string,
  make: (missing: Item[]) => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const keys = items.map(keyOf);
  const cached = keys.map((key) => cache.get(key));
  const missing = new Map<string, Item>();
  keys.forEach((key, i) => cached[i] ?? missing.set(key, items[i]));
  const values = missing.size > 0 ? await make([...missing.values()]) : [];
  const fresh = new Map([...missing.keys()].map((key, i) => [key, values[i]]));
  fresh.forEach((value, key) => cache.set(key, value));
  return cached.map((value, i) => value ?? fresh.get(keys[i])!);
}

export function toLogOdds(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function toProbability(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
