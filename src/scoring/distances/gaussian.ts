import type { Multiply, FloatMatrix } from '../backend';

export interface Gaussian {
  mean: Float32Array;
  /**
   * The inverse of the covariance's Cholesky factor: its lower triangle, row by row. The squared
   * length of `whitener * (z - mean)` is the squared Mahalanobis distance of z.
   */
  whitener: Float32Array;
}

/**
 * The covariance is summed in blocks of this many rows, which is safe in 32-bit floats. The blocks
 * are added in 64-bit.
 */
const BLOCK_ROWS = 256;

/** `shrinkage`, from 0 to 1, blends the covariance with a spherical one of the same total variance. */
export async function fitGaussian(
  samples: FloatMatrix,
  shrinkage: number,
  multiply: Multiply,
): Promise<Gaussian> {
  const { CholeskyDecomposition, Matrix } = await import('ml-matrix');
  const { data, columns } = samples;
  const count = data.length / columns;
  const mean = new Float64Array(columns);
  data.forEach((value, i) => (mean[i % columns] += value / count));

  const covariance = Matrix.zeros(columns, columns);
  for (let row = 0; row < count; row += BLOCK_ROWS) {
    const block = data.slice(row * columns, (row + BLOCK_ROWS) * columns);
    const rows = block.length / columns;
    const transposed = new Float32Array(block.length);
    for (let i = 0; i < block.length; i++) {
      transposed[(i % columns) * rows + Math.floor(i / columns)] = block[i] -= mean[i % columns];
    }
    const product = await multiply({ data: transposed, columns: rows }, { data: block, columns });
    covariance.add(Matrix.from1DArray(columns, columns, product.data));
  }
  // Rounding may leave the two triangles unequal, which the decomposition would refuse.
  covariance.add(covariance.transpose()).div(2 * count);
  const sphere = Matrix.eye(columns, columns, covariance.trace() / columns);
  const cholesky = new CholeskyDecomposition(
    covariance.mul(1 - shrinkage).add(sphere.mul(shrinkage)),
  );
  if (!cholesky.isPositiveDefinite()) throw new RangeError('The samples vary too little to fit.');

  // With covariance L Lᵀ, its inverse times L is the transpose of L's inverse.
  const transposed = cholesky.solve(cholesky.lowerTriangularMatrix);
  const rows = Array.from(mean, (_, row) => transposed.getColumn(row).slice(0, row + 1));
  return { mean: Float32Array.from(mean), whitener: Float32Array.from(rows.flat()) };
}

export interface Distances {
  mdIn: number;
  mdBackground: number;
  /**
   * The embedding after whitening by the clean text's Gaussian, in which rare words weigh more than
   * common ones.
   */
  whitened: Float32Array;
}

/** Gives each embedding's squared Mahalanobis distances. */
export type DistanceMeter = (embeddings: FloatMatrix) => Promise<Distances[]>;

export function createDistanceMeter(
  clean: Gaussian,
  background: Gaussian,
  multiply: Multiply,
): DistanceMeter {
  const size = clean.mean.length;
  // The two whitening matrices are joined side by side, so that one product serves a whole batch.
  const weights: FloatMatrix = { data: new Float32Array(2 * size * size), columns: 2 * size };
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
