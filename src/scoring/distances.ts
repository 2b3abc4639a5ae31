import type { Multiply, Rows } from './backend';
import type { Gaussian } from './gaussian';

export interface Distances {
  mdIn: number;
  mdBackground: number;
  /** The embedding where clean text is a unit sphere, so rare words weigh more than common ones. */
  whitened: Float32Array;
}

/** Gives each embedding's squared Mahalanobis distances. */
export type DistanceMeter = (embeddings: Rows) => Promise<Distances[]>;

export function createDistanceMeter(
  clean: Gaussian,
  background: Gaussian,
  multiply: Multiply,
): DistanceMeter {
  const size = clean.mean.length;
  // Both whiteners stand side by side, so that one matrix product serves a whole batch.
  const weights: Rows = { data: new Float32Array(2 * size * size), columns: 2 * size };
  const offsets = new Float64Array(2 * size);
  [clean, background].forEach(({ mean, whitener }, half) => {
    for (let row = 0, i = 0; row < size; row++) {
      for (let column = 0; column <= row; column++, i++) {
        weights.data[column * 2 * size + half * size + row] = whitener[i];
        offsets[half * size + row] += whitener[i] * mean[column];
      }
    }
  });

  return async (embeddings) => {
    const { data } = await multiply(embeddings, weights);
    return Array.from({ length: embeddings.data.length / size }, (_, row) => {
      const base = row * 2 * size;
      let mdIn = 0;
      let mdBackground = 0;
      for (let i = 0; i < size; i++) {
        const fromClean = data[base + i] - offsets[i];
        const fromBackground = data[base + size + i] - offsets[size + i];
        data[base + i] = fromClean;
        mdIn += fromClean * fromClean;
        mdBackground += fromBackground * fromBackground;
      }
      return { mdIn, mdBackground, whitened: data.subarray(base, base + size) };
    });
  };
}
