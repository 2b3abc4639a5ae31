import manifest from '../../models/encoder.json';
import { geluRange, signedRange } from './activations';
import { FLOAT, Graph, INT32, UINT8 } from '../../src/runtime/graph';
import { LAYER_NORM_EPSILON, type Weights } from './weights';

/** Bytes that stand for `(byte - zeroPoint) * step * peak`, with a peak for each token. */
interface Quantized {
  bytes: string;
  step: string;
  zeroPoint: string;
  peak: string;
}

/**
 * The encoder with 8-bit matrix products, for batches of sentences of one length. Each token is
 * quantized on its own scale, so nothing depends on the rest of the batch.
 */
export function cpuGraph(weights: Weights): Uint8Array {
  const graph = new Graph(weights.tensors);
  const words = graph.input('words', FLOAT, ['batch', 'length', manifest.width]);
  const positions = graph.input('positions', INT32, ['length']);

  const places = graph.op('Gather', ['positions.weight', positions]);
  let states = addAndNormalize(graph, words, places, 'inputNorm');
  for (let layer = 0; layer < weights.shape.layers; layer++) {
    states = feedForward(graph, attend(graph, states, layer, weights.shape.heads), layer);
  }

  states = graph.expose('states', ['batch', 'length', manifest.width]);

  // ReduceSum would add in an order that depends on the size of the batch.
  const counts = graph.op('Cast', [positions], { to: FLOAT });
  const ones = graph.op('Pow', [counts, graph.constant(FLOAT, 0)]);
  const sum = graph.op('MatMul', [ones, states]);
  graph.op('LpNormalization', [sum], { axis: 1, p: 2 });
  return graph.encode('embeddings', ['batch', manifest.width]);
}

function attend(graph: Graph, states: string, layer: number, heads: number): string {
  const input = quantize(graph, states);
  const maps = ['query', 'key', 'value'].map((name) => `${layer}.${name}`);
  const biases = maps.map((map) => `${map}.bias`);
  const attended = graph.fusedOp(
    'MultiHeadAttention',
    [...maps.map((map) => project(graph, input, map)), graph.op('Concat', biases, { axis: 0 })],
    { num_heads: heads },
  );
  const mixed = project(graph, quantize(graph, attended), `${layer}.mix`);
  return addAndNormalize(graph, mixed, states, `${layer}.attentionNorm`, `${layer}.mix.bias`);
}

function feedForward(graph: Graph, states: string, layer: number): string {
  const expanded = project(graph, quantize(graph, states), `${layer}.expand`);
  const active = graph.fusedOp('BiasGelu', [expanded, `${layer}.expand.bias`]);
  const output = project(graph, quantize(graph, active, geluRange), `${layer}.contract`);
  return addAndNormalize(graph, output, states, `${layer}.outputNorm`, `${layer}.contract.bias`);
}

/** Leaves out the bias, which attention and GELU add in a pass that they make anyway. */
function project(graph: Graph, { bytes, step, zeroPoint, peak }: Quantized, map: string): string {
  const inputs = [bytes, `${map}.weight`, step, `${map}.scale`, zeroPoint];
  return graph.op('Mul', [graph.fusedOp('MatMulIntegerToFloat', inputs), peak]);
}

/** The runtime's fused SkipLayerNormalization is several times slower than these steps. */
function addAndNormalize(graph: Graph, a: string, b: string, norm: string, bias?: string): string {
  const sum = graph.op('Add', [bias ? graph.op('Add', [a, bias]) : a, b]);
  return graph.op('LayerNormalization', [sum, `${norm}.gain`, `${norm}.bias`], {
    epsilon: LAYER_NORM_EPSILON,
  });
}

function quantize(graph: Graph, values: string, rangeOf = signedRange): Quantized {
  const { peak, zeroPoint: zero } = rangeOf(graph, values);
  const step = graph.constant(FLOAT, 1 / (255 - zero));
  const zeroPoint = graph.constant(UINT8, zero);
  const scaled = graph.op('Div', [values, peak]);
  return { bytes: graph.op('QuantizeLinear', [scaled, step, zeroPoint]), step, zeroPoint, peak };
}
