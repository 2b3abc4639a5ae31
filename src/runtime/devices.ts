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
