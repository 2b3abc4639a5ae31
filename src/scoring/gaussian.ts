import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Rows } from './backend';

export interface Gaussian {
  mean: Float32Array;
  /**
   * The inverse of the covariance's Cholesky factor: its lower triangle, row by row. The squared
   * length of `whitener * (z - mean)` is the squared Mahalanobis distance of z.
   */
  whitener: Float32Array;
}

/** Small enough for a block's columns to stay in the processor's cache. */
const BLOCK_ROWS = 256;

/** `shrinkage` is the weight given to a sphere of the same total variance as the samples. */
export function fitGaussian(samples: Rows, shrinkage: number): Gaussian {
  const { data, columns } = samples;
  const count = data.length / columns;
  const mean = new Float64Array(columns);
  data.forEach((value, i) => (mean[i % columns] += value / count));

  const covariance = Matrix.zeros(columns, columns);
  for (let row = 0; row < count; row += BLOCK_ROWS) {
    const values = data.subarray(row * columns, (row + BLOCK_ROWS) * columns);
    const block = Matrix.from1DArray(values.length / columns, columns, values).subRowVector(mean);
    covariance.add(block.transpose().mmul(block));
  }
  covariance.div(count);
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
