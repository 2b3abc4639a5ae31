export const GPU_DEVICES = ['webgpu', 'dml', 'coreml', 'cuda'] as const;
export type GpuDevice = (typeof GPU_DEVICES)[number];
export type Device = 'cpu' | GpuDevice;

export const DEVICES: readonly ['auto', 'cpu', ...typeof GPU_DEVICES] = [
  'auto',
  'cpu',
  ...GPU_DEVICES,
];
export type DeviceSetting = (typeof DEVICES)[number];

/** What the timed warm-up found out about one device. */
export interface DeviceTrial {
  device: Device;
  /** For `dml`: which of Windows' graphics adapters, from 0. */
  adapter?: number;
  tokensPerSecond?: number;
  /** The lowest cosine between this device's embeddings and the CPU's. */
  agreement?: number;
  /** Why the device cannot be used. */
  problem?: string;
}

export interface DeviceChoice {
  device: Device;
  reason: string;
  trials: DeviceTrial[];
}

/** A GPU costs memory and start-up time, so a narrow win is not worth having. */
const MIN_SPEEDUP = 1.5;

/** Any further adapters are most likely more cards of the same model. */
const MAX_ADAPTERS = 4;
/** DXGI_ERROR_NOT_FOUND, with which Windows answers for a number past its last adapter. */
const NO_SUCH_ADAPTER = /887A0002/i;

/** Tries each DirectML adapter. The first is the one that drives the screen, often the slowest. */
export async function tryAdapters(
  tryOne: (adapter: number) => Promise<DeviceTrial>,
): Promise<DeviceTrial[]> {
  const trials: DeviceTrial[] = [];
  for (let adapter = 0; adapter < MAX_ADAPTERS; adapter++) {
    const trial = await tryOne(adapter);
    if (adapter > 0 && NO_SUCH_ADAPTER.test(trial.problem ?? '')) break;
    trials.push({ ...trial, adapter });
  }
  return trials;
}

export function fastestAdapter(trials: DeviceTrial[]): number | undefined {
  return fastest(trials.filter(({ device }) => device === 'dml'))?.adapter;
}

/** As in "webgpu" or "dml 1". */
export function nameOfTrial({ device, adapter }: DeviceTrial): string {
  return adapter === undefined ? device : `${device} ${adapter}`;
}

export function chooseDevice(trials: DeviceTrial[]): DeviceChoice {
  const best = fastest(trials.filter(({ device }) => device !== 'cpu'));
  if (!best) return { device: 'cpu', reason: 'No GPU is usable.', trials };

  const speedup = speed(best) / speed(trials.find((trial) => trial.device === 'cpu'));
  const finding = `${nameOfTrial(best)} ran at ${Number(speedup.toPrecision(2))} times the CPU's speed`;
  return speedup >= MIN_SPEEDUP
    ? { device: best.device, reason: `${finding}, with the same output.`, trials }
    : { device: 'cpu', reason: `${finding}; a GPU needs ${MIN_SPEEDUP} to be chosen.`, trials };
}

function fastest(trials: DeviceTrial[]): DeviceTrial | undefined {
  return trials.filter(({ problem }) => !problem).sort((a, b) => speed(b) - speed(a))[0];
}

function speed(trial?: DeviceTrial): number {
  return trial?.tokensPerSecond ?? 0;
}
