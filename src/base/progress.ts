import { sum } from 'es-toolkit';
import type { Task } from '../scoring/scorer';

/** Tasks that run one after another, and report their weight's share of the whole. */
export function divideProgress({ signal, onProgress }: Task, weights: readonly number[]): Task[] {
  return weights.map((weight, i) => ({
    signal,
    onProgress: (fraction) =>
      onProgress?.((sum(weights.slice(0, i)) + fraction * weight) / sum(weights)),
  }));
}
