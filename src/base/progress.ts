import { sum } from 'es-toolkit';

/** How a caller follows and stops a long piece of work. */
export interface Observer {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** For steps that run one after another, and report their weight's share of the whole. */
export function divideProgress(
  { signal, onProgress }: Observer,
  weights: readonly number[],
): Observer[] {
  return weights.map((weight, i) => ({
    signal,
    onProgress: (fraction) =>
      onProgress?.((sum(weights.slice(0, i)) + fraction * weight) / sum(weights)),
  }));
}
