import { sum } from 'es-toolkit';

/** How a caller follows and stops a long piece of work. */
export interface Observer {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** Splits an observer among consecutive steps. Each gets a share of the progress by its weight. */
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
