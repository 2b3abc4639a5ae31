import { cpus } from 'node:os';
import type { Handlers } from '../../base/channel';
import { assembleBackend, defaultThreads } from '../../runtime/backend';
import { loadRuntime } from '../../runtime/onnx';
import { DEFAULT_METHOD } from '../../scoring/methods';
import { type Calls, DEFAULT_PROFILE, type EngineContext } from '../protocol';
import { DeviceSelector } from './deviceSelector';
import { openModels } from './models';
import { createProfileHandlers } from './profileCalls';
import { createSummaryHandlers } from './summaryCalls';

export async function openEngine(context: EngineContext): Promise<Handlers<Calls>> {
  const { modelsFolder, settings } = context;
  const profileName = settings.profile || DEFAULT_PROFILE;
  const selector = new DeviceSelector(context);

  const embedder = await selector.open();
  const backend = await assembleBackend(modelsFolder, embedder);
  const models = await openModels(context, backend);
  context.send({ type: 'ready', device: embedder.device });

  return {
    ...createProfileHandlers(context, models),
    ...createSummaryHandlers(context),
    async analyze(request, observer) {
      const analysis = await models.analyze(request, {
        ...observer,
        onProgress(fraction) {
          if (fraction > 0) selector.scheduleSearch();
          observer.onProgress?.(fraction);
        },
      });
      selector.scheduleSearch();
      return analysis;
    },
    async doctor() {
      // Some models load on first use, so only an analysis shows that they are all sound.
      await models.analyze({ text: 'This is a check.', format: 'text', method: DEFAULT_METHOD });
      const { encoder } = await models.backend();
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
