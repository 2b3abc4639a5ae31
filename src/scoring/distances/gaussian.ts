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
  writeWhitener(clean, weights, offsets, 0);
  writeWhitener(background, weights, offsets, size);
  return async (embeddings) => {
    const { data, columns } = await multiply(embeddings, weights);
    return Array.from({ length: embeddings.data.length / size }, (_, row) =>
      toDistances(data.subarray(row * columns, (row + 1) * columns), offsets),
    );
  };
}

/** Writes the whitener's transpose, and its product with the mean, from column `first` on. */
function writeWhitener(
  { mean, whitener }: Gaussian,
  { data, columns }: FloatMatrix,
  offsets: Float64Array,
  first: number,
): void {
  for (let row = 0, i = 0; row < mean.length; row++) {
    let offset = 0;
    for (let column = 0; column <= row; column++, i++) {
      data[column * columns + first + row] = whitener[i];
      offset += whitener[i] * mean[column];
    }
    offsets[first + row] = offset;
  }
}

/** `product` is an embedding times both whiteners. Its first half becomes `whitened`. */
function toDistances(product: Float32Array, offsets: Float64Array): Distances {
  const size = product.length / 2;
  let mdIn = 0;
  let mdBackground = 0;
  for (let i = 0; i < size; i++) {
    const fromClean = product[i] - offsets[i];
    const fromBackground = product[size + i] - offsets[size + i];
    product[i] = fromClean;
    mdIn += fromClean * fromClean;
    mdBackground += fromBackground * fromBackground;
  }
  return { mdIn, mdBackground, whitened: product.subarray(0, size) };
}
