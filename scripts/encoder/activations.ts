import { FLOAT, type Graph } from '../../src/runtime/graph';

/** How a token's values map to bytes: 0 goes to `zeroPoint`, and the token's peak to 255. */
interface ByteRange {
  peak: string;
  zeroPoint: number;
}

const SIGNED_ZERO_POINT = 128;
const GELU_MINIMUM = -0.17;
const GELU_ZERO_POINT = 16;

export function signedRange(graph: Graph, values: string): ByteRange {
  return {
    peak: graph.op('ReduceMax', [graph.op('Abs', [values])], { axes: [2] }),
    zeroPoint: SIGNED_ZERO_POINT,
  };
}

/** Like `signedRange`, for devices that lack the Abs operator. */
export function signedRangeBySquares(graph: Graph, values: string): ByteRange {
  const largest = graph.op('ReduceMax', [graph.op('Mul', [values, values])], { axes: [2] });
  return { peak: graph.op('Sqrt', [largest]), zeroPoint: SIGNED_ZERO_POINT };
}

/** GELU is barely ever negative, so nearly all of the byte's range goes to positive values. */
export function geluRange(graph: Graph, values: string): ByteRange {
  const lowestPeak = (-GELU_MINIMUM * (255 - GELU_ZERO_POINT)) / GELU_ZERO_POINT;
  const largest = graph.op('ReduceMax', [values], { axes: [2] });
  const peak = graph.op('Clip', [largest, graph.constant(FLOAT, lowestPeak)]);
  return { peak, zeroPoint: GELU_ZERO_POINT };
}
