import { memoize, once } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { resolve } from 'node:path';
import { multilingual } from '../../../models/encoder.json';
import { detach } from '../../base/detach';
import { defaultThreads } from '../../runtime/backend';
import type { BundledEncoder } from '../../runtime/encoder/bundled';
import { locateEncoder } from '../../runtime/encoder/encoderFiles';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../../scoring/analysis';
import { Analyzer } from '../../scoring/analyzer';
import type { Backend } from '../../scoring/backend';
import { TRAITS } from '../../scoring/methods';
import type { Profile } from '../../scoring/profile';
import type { Stock } from '../../scoring/scorer';
import { contextProfilePath, loadContextProfile, loadProfile, profilePath } from '../loadProfile';
import { DEFAULT_PROFILE, type EngineContext } from '../protocol';

export type Analyze = (request: AnalysisRequest, observer?: AnalysisObserver) => Promise<Analysis>;

/** The encoder and the profile that the settings choose. */
export interface Models {
  stock: Stock;
  /** The user's own encoder, or else the bundled one with this id. By default, that is the profile's. */
  backend(encoderId?: string): Promise<Backend>;
  profile(): Promise<Profile>;
  analyze: Analyze;
}

/**
 * Loads what a default scan needs, plus any custom profile, so that its errors are reported early.
 */
export async function openModels(
  context: EngineContext,
  bundled: Backend,
  openBundled: (name: BundledEncoder) => Promise<Backend>,
): Promise<Models> {
  const { modelsFolder, settings } = context;
  const profileName = settings.profile || DEFAULT_PROFILE;
  const profile = once(() => loadProfile(modelsFolder, profileName));
  const isOwnEncoders = profileName !== DEFAULT_PROFILE && (await profile()).encoderName;
  const encoder = settings.encoder ?? (isOwnEncoders ? settings.offeredEncoder : undefined);
  const other = memoize(openBundled);
  const own = once(() => openOwnEncoder(encoder!, context, bundled));
  const backend = async (encoderId?: string): Promise<Backend> => {
    if (encoder) return own();
    const id = encoderId ?? (await profile()).encoder;
    return other(id === multilingual.id ? 'multilingual' : 'english');
  };
  const stock = { backend: bundled, profile: await loadContextProfile(modelsFolder) };

  const cache = createSentenceCache(settings.cacheBytes);
  const isDefault = profileName === DEFAULT_PROFILE && !encoder;
  const byDefault = new Analyzer(bundled, stock.profile, cache);
  const chosen = once(
    async () =>
      new Analyzer(await backend(), await profile(), cache, isDefault ? undefined : stock),
  );
  return {
    stock,
    backend,
    profile,
    async analyze(request, observer) {
      const isStock = isDefault && TRAITS[request.method].usesContextModel;
      const analysis = await (isStock ? byDefault : await chosen()).analyze(request, observer);
      if (!request.embeddings) return analysis;
      const path = isStock
        ? contextProfilePath(modelsFolder)
        : profilePath(modelsFolder, profileName);
      return { ...analysis, profilePath: resolve(path) };
    },
  };
}

async function openOwnEncoder(
  encoder: string,
  { settings, modelsFolder }: EngineContext,
  bundled: Backend,
): Promise<Backend> {
  const { device = 'auto', threads } = settings;
  const folder = await locateEncoder(encoder, modelsFolder);
  const { openForeignEncoder } = await import('../../runtime/encoder/foreignEncoder');
  const place = device === 'auto' ? 'cpu' : device;
  return { ...bundled, ...(await openForeignEncoder(folder, place, threads || defaultThreads())) };
}

interface SentenceCache {
  get(key: string): Float32Array | undefined;
  set(key: string, value: Float32Array): void;
}

/** A sentence's cached values take about 4 KB, so this holds several books. */
const MAX_BYTES = 192_000_000;
const ENTRY_OVERHEAD_BYTES = 300;

export function createSentenceCache(maxBytes = MAX_BYTES): SentenceCache {
  const cache = new LRUCache<string, Float32Array>({
    maxSize: maxBytes,
    sizeCalculation: (value, key) => value.byteLength + 2 * key.length + ENTRY_OVERHEAD_BYTES,
  });
  return {
    get: (key) => cache.get(key),
    set(key, value) {
      // A subarray would keep all of its parent alive, uncounted.
      const isView = value.byteLength < value.buffer.byteLength;
      cache.set(detach(key), isView ? value.slice() : value);
    },
  };
}
