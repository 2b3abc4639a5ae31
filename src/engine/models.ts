import { once } from 'es-toolkit';
import { defaultThreads } from '../runtime/backend';
import { encoderRequest } from '../runtime/encoderFiles';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../scoring/analysis';
import { Analyzer } from '../scoring/analyzer';
import type { Backend } from '../scoring/backend';
import type { Stock } from '../scoring/contextScorer';
import type { Profile } from '../scoring/profile';
import { UserError } from '../userError';
import { loadContextProfile, loadProfile } from './loadProfile';
import { DEFAULT_PROFILE, type EngineContext } from './protocol';
import { createSentenceCache } from './sentenceCache';

/** The encoder and the profile that the settings choose. */
export interface Models {
  stock: Stock;
  backend(): Promise<Backend>;
  profile(): Promise<Profile>;
  analyze(request: AnalysisRequest, observer?: AnalysisObserver): Promise<Analysis>;
}

/** Loads only what a default scan needs, and the user's own profile, whose faults are told at once. */
export async function openModels(context: EngineContext, bundled: Backend): Promise<Models> {
  const { modelsFolder, settings } = context;
  const profileName = settings.profile || DEFAULT_PROFILE;
  const profile = once(() => loadProfile(modelsFolder, profileName));
  if (profileName !== DEFAULT_PROFILE) await profile();
  const backend = once(() => chooseBackend(context, bundled));
  const stock = { backend: bundled, profile: await loadContextProfile(modelsFolder) };

  const cache = createSentenceCache(settings.cacheBytes);
  const isDefault = profileName === DEFAULT_PROFILE && !settings.encoder;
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
      const analyzer = isDefault && request.method === 'context' ? byDefault : await chosen();
      return analyzer.analyze(request, observer);
    },
  };
}

async function chooseBackend(
  { settings, modelsFolder }: EngineContext,
  bundled: Backend,
): Promise<Backend> {
  const { encoder, device = 'auto', threads } = settings;
  if (!encoder) return bundled;
  const { locateModel } = await import('../runtime/hub/obtainModel');
  // The working folder may be an untrusted workspace, whose folders must not pass for a hub id.
  const folder = await locateModel({ ...encoderRequest(encoder), base: modelsFolder });
  if (!folder) throw new UserError(`The encoder ${encoder} has not been downloaded.`);
  const { openForeignEncoder } = await import('../runtime/foreignEncoder');
  const place = device === 'auto' ? 'cpu' : device;
  return { ...bundled, ...(await openForeignEncoder(folder, place, threads || defaultThreads())) };
}
