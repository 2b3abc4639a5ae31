import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Multiply, Rows } from './backend';

export interface Gaussian {
  mean: Float32Array;
  /**
   * The inverse of the covariance's Cholesky factor: its lower triangle, row by row. The squared
   * length of `whitener * (z - mean)` is the squared Mahalanobis distance of z.
   */
  whitener: Float32Array;
}

/** Single precision sums this many products well, and the blocks are added in double. */
const BLOCK_ROWS = 256;

/** `shrinkage` is the weight given to a sphere of the same total variance as the samples. */
export async function fitGaussian(
  samples: Rows,
  shrinkage: number,
  multiply: Multiply,
): Promise<Gaussian> {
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
