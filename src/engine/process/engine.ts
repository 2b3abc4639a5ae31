import { cpus } from 'node:os';
import { speechHandlers } from '../../research/speech/main';
import { assembleBackend, defaultThreads } from '../../runtime/backend';
import type { Device } from '../../runtime/devices/devices';
import { loadRuntime } from '../../runtime/onnx';
import { DEFAULT_METHOD } from '../../scoring/analysis';
import { DEFAULT_PROFILE, type EngineContext, type Handlers } from '../protocol';
import { DeviceSelector } from './deviceSelector';
import { openModels } from './models';
import { createProfileHandlers } from './profileCalls';
import { createSummaryHandlers } from './summaryCalls';

export interface Engine extends Handlers {
  initialDevice: Device;
}

export async function openEngine(context: EngineContext): Promise<Engine> {
  const { modelsFolder, settings } = context;
  const profileName = settings.profile || DEFAULT_PROFILE;
  const selector = new DeviceSelector(context);

  const embedder = await selector.open();
  const backend = await assembleBackend(modelsFolder, embedder);
  const models = await openModels(context, backend);

  return {
    initialDevice: embedder.device,
    ...createProfileHandlers(context, models),
    ...speechHandlers,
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
