import { cpus } from 'node:os';
import { multilingual } from '../../../models/encoder.json';
import type { Handlers } from '../../base/channel';
import { UserError } from '../../base/errors';
import { tuneV8 } from '../../base/tuneV8';
import { assembleBackend, defaultThreads } from '../../runtime/backend';
import { loadRuntime } from '../../runtime/onnx';
import type { Analysis } from '../../scoring/analysis';
import { DEFAULT_METHOD } from '../../scoring/methods';
import { type Profile, refuseOtherEncoder, serializeProfile } from '../../scoring/profile';
import { withTuning } from '../../scoring/tuning/tuning';
import { describeWhole } from '../changes';
import { loadMultilingualProfile, loadProfile, loadTuning } from '../loadProfile';
import { type Calls, DEFAULT_PROFILE, type EngineContext } from '../protocol';
import { runBatch } from './batches';
import { DeviceSelector } from './deviceSelector';
import { createDocumentHandlers } from './documents';
import { type Analyze, type Models, openModels } from './models';
import { createSummaryHandlers } from './summaryCalls';

export async function openEngine(context: EngineContext): Promise<Handlers<Calls>> {
  const { modelsFolder, settings } = context;
  const profileName = settings.profile || DEFAULT_PROFILE;
  const selector = new DeviceSelector(context);

  const tuning = settings.tuning ? await loadTuning(settings.tuning) : undefined;
  const embedder = await selector.open('detector');
  const backend = await assembleBackend({ modelsFolder }, embedder);
  const models = await openModels(context, backend, async (bundled) =>
    assembleBackend({ modelsFolder, bundled }, await selector.open(bundled)),
  );
  context.send({ type: 'ready', device: embedder.device });

  const analyze: Analyze = async (request, observer = {}) => {
    const { onProvisional } = observer;
    const tuned = (analysis: Analysis): Analysis => withTuning(request.text, analysis, tuning);
    const analysis = await models.analyze(request, {
      ...observer,
      onProvisional: onProvisional && ((early) => onProvisional(tuned(early))),
      onProgress(fraction) {
        if (fraction > 0) selector.scheduleSearch();
        observer.onProgress?.(fraction);
      },
    });
    selector.scheduleSearch();
    return tuned(analysis);
  };

  return {
    ...createProfileHandlers(context, models),
    ...createSummaryHandlers(context),
    ...createDocumentHandlers(analyze),
    analyze: async (request, observer) => describeWhole(await analyze(request, observer)),
    batch: (jobs) => runBatch(jobs, analyze).finally(tuneV8),
    async doctor() {
      // Some models load on first use, so only an analysis shows that they are all sound.
      await models.analyze({ text: 'This is a check.', format: 'text', method: DEFAULT_METHOD });
      const chosen = await models.backend();
      const { encoder } = chosen.encoder.name ? chosen : backend;
      const { env } = await loadRuntime();
      return {
        runtime: `ONNX Runtime ${env.versions.node}, Node ${process.versions.node}`,
        platform: `${process.platform}-${process.arch}`,
        processor: cpus()[0]?.model.trim() ?? 'unknown',
        threads: settings.threads || defaultThreads(),
        encoder: encoder.name ? `${encoder.name} (${encoder.id})` : encoder.id,
        profile: profileName,
        requested: settings.device ?? 'auto',
        choice: await selector.examine(),
      };
    },
  };
}

function createProfileHandlers(
  { modelsFolder, settings }: EngineContext,
  models: Models,
): Pick<Handlers<Calls>, 'fit' | 'describeEncoder'> {
  return {
    async fit(request, observer) {
      const { fitProfile, isInEnglish } = await import('../../scoring/fitting/fitProfile');
      const given = request.background ?? (settings.encoder ? undefined : DEFAULT_PROFILE);
      // The named profiles are English. Text in other languages uses the multilingual one.
      const isEnglish = Boolean(settings.encoder) || isInEnglish(request.clean);
      const load = async (name: string): Promise<Profile> =>
        name === DEFAULT_PROFILE && !isEnglish
          ? loadMultilingualProfile(modelsFolder)
          : loadProfile(modelsFolder, name);
      const background = typeof given === 'string' ? await load(given) : given;
      const donor = background && 'encoder' in background ? background.encoder : undefined;
      const backend = await models.backend(isEnglish ? donor : multilingual.id);
      const tools = { backend, stock: models.stock };
      const { profile, ...summary } = await fitProfile({ ...request, background }, tools, observer);
      return { ...summary, profile: serializeProfile(profile) };
    },
    async describeEncoder() {
      const [backend, profile] = [await models.backend(), await models.profile()];
      const { id, name } = backend.encoder;
      try {
        refuseOtherEncoder(profile, backend);
        return { id, name };
      } catch (error) {
        if (error instanceof UserError) return { id, name, mismatch: error.message };
        throw error;
      }
    },
  };
}
