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

export function chooseDevice(trials: DeviceTrial[]): DeviceChoice {
  const speed = (trial?: DeviceTrial): number => trial?.tokensPerSecond ?? 0;
  const best = trials
    .filter((trial) => trial.device !== 'cpu' && !trial.problem)
    .toSorted((a, b) => speed(b) - speed(a))
    .at(0);
  if (!best) return { device: 'cpu', reason: 'No GPU is usable.', trials };

  const speedup = speed(best) / speed(trials.find((trial) => trial.device === 'cpu'));
  const finding = `${best.device} ran at ${Number(speedup.toPrecision(2))} times the CPU's speed`;
  return speedup >= MIN_SPEEDUP
    ? { device: best.device, reason: `${finding}, with the same output.`, trials }
    : { device: 'cpu', reason: `${finding}; a GPU needs ${MIN_SPEEDUP} to be chosen.`, trials };
}
