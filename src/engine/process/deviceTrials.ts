import { forkEngine } from '../../base/channel';
import { defaultThreads } from '../../runtime/backend';
import { type Device, type DeviceTrial, GPU_DEVICES } from '../../runtime/devices/devices';
import { loadRuntime } from '../../runtime/onnx';
import type { ClientMessage, EngineSettings } from '../protocol';

const TIME_LIMIT_SECONDS = 60;

/** Tries the CPU and every GPU provider of this platform, one at a time. */
export async function runTrials(script: string, settings: EngineSettings): Promise<DeviceTrial[]> {
  const supported = (await loadRuntime()).listSupportedBackends().map(({ name }) => name);
  const gpus = GPU_DEVICES.filter((device) => supported.includes(device));
  const trials: DeviceTrial[] = [];
  for (const device of ['cpu', ...gpus] as const) {
    trials.push(
      device === 'cuda' && !settings.cudaLibraryPath && settings.device !== 'cuda'
        ? { device, problem: 'no CUDA library path is set' }
        : await runTrial(script, device),
    );
  }
  return trials;
}

/** In a process of its own, because a driver may crash or hang. */
function runTrial(script: string, device: Device): Promise<DeviceTrial> {
  const child = forkEngine(script, {});
  child.stdout?.resume();
  child.stderr?.resume();
  return new Promise((resolve) => {
    const finish = (trial: DeviceTrial): void => {
      clearTimeout(timer);
      child.kill('SIGKILL');
      resolve(trial);
    };
    const fail = (problem: string): void => finish({ device, problem });
    const timer = setTimeout(fail, TIME_LIMIT_SECONDS * 1000, 'its trial took too long');
    child.on('message', finish);
    child.on('error', (error) => fail(error.message));
    child.on('close', (code, signal) => fail(`its trial crashed (${signal ?? code})`));
    child.send({ type: 'trial', device, threads: defaultThreads() } satisfies ClientMessage);
  });
}
