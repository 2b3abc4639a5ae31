import type { FloatMatrix, TokenEncoder } from '../backend';

/**
 * The sum of some tokens' states, with the number of tokens as its last element, so that sums can
 * be added.
 */
export type Sum = Float32Array;

export function emptySum(width: number): Sum {
  return new Float32Array(width + 1);
}

/** Adds the rows `from` to `to`, and returns `sum`. */
export function addStates(sum: Sum, { data, columns }: FloatMatrix, from: number, to: number): Sum {
  for (let at = from * columns; at < to * columns; at += columns) {
    for (let d = 0; d < columns; d++) sum[d] += data[at + d];
  }
  sum[columns] += to - from;
  return sum;
}

export function addSums(sums: readonly Sum[]): Sum {
  const total = sums[0].slice();
  for (const sum of sums.slice(1)) for (let d = 0; d < total.length; d++) total[d] += sum[d];
  return total;
}

export function toEmbeddings(
  sums: readonly Sum[],
  { width, scalesToUnit }: TokenEncoder,
): FloatMatrix {
  const embeddings = sums.map((sum) => {
    const states = sum.subarray(0, width);
    const divisor = scalesToUnit
      ? Math.sqrt(states.reduce((total, value) => total + value * value, 0))
      : sum[width];
    return states.map((value) => value / (divisor || 1));
  });
  return stack(embeddings, width);
}

export function stack(blocks: readonly Float32Array[], columns: number): FloatMatrix {
  const data = new Float32Array(blocks.reduce((length, block) => length + block.length, 0));
  blocks.reduce((at, block) => (data.set(block, at), at + block.length), 0);
  return { data, columns };
}
