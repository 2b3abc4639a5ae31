import manifest from '../../models/encoder.json';
import { geluRange, signedRangeBySquares } from './activations';
import { FLOAT, Graph, INT32, INT64 } from '../../src/runtime/graph';
import { LAYER_NORM_EPSILON, type Weights } from './weights';

const MASKED_LOGIT = -10_000;

/**
 * The encoder in floats, for padded batches. It computes no shapes, and has only operators that
 * every GPU provider has: CoreML lacks Abs, Floor and ReduceL2, and WebGPU lacks Round. The runtime
 * converts the weights to floats once, when it loads the graph.
 */
export function gpuGraph(weights: Weights): Uint8Array {
  const graph = new Graph(weights.tensors);
  const words = graph.input('words', FLOAT, ['batch', 'length', manifest.width]);
  const positions = graph.input('positions', INT32, ['length']);
  const mask = graph.input('mask', FLOAT, ['batch', 'length']);

  const padding = graph.op('Sub', [graph.constant(FLOAT, 1), reshape(graph, mask, [0, 1, 1, -1])]);
  const penalty = graph.op('Mul', [padding, graph.constant(FLOAT, MASKED_LOGIT)]);
  const places = graph.op('Gather', ['positions.weight', positions]);
  let states = addAndNormalize(graph, words, places, 'inputNorm');
  for (let layer = 0; layer < weights.shape.layers; layer++) {
    states = feedForward(graph, attend(graph, states, penalty, layer, weights.shape.heads), layer);
  }

  states = graph.expose('states', ['batch', 'length', manifest.width]);

  const real = graph.op('Mul', [states, reshape(graph, mask, [0, 0, 1])]);
  const sum = graph.op('ReduceSum', [real, graph.constant(INT64, [1])], { keepdims: 0 });
  const squares = graph.op('ReduceSum', [graph.op('Mul', [sum, sum]), graph.constant(INT64, [1])]);
  graph.op('Div', [sum, graph.op('Sqrt', [squares])]);
  return graph.encode('embeddings', ['batch', manifest.width]);
}

function attend(
  graph: Graph,
  states: string,
  penalty: string,
  layer: number,
  heads: number,
): string {
  const { headWidth } = manifest;
  const input = round(graph, states);
  const byHead = (name: string, perm: number[]): string => {
    const projected = project(graph, input, `${layer}.${name}`);
    return graph.op('Transpose', [reshape(graph, projected, [0, 0, heads, headWidth])], {
      perm,
    });
  };
  const products = graph.op('MatMul', [byHead('query', [0, 2, 1, 3]), byHead('key', [0, 2, 3, 1])]);
  const logits = graph.op('Mul', [products, graph.constant(FLOAT, headWidth ** -0.5)]);
  const attention = graph.op('Softmax', [graph.op('Add', [logits, penalty])], { axis: 3 });
  const values = graph.op('MatMul', [attention, byHead('value', [0, 2, 1, 3])]);
  const byToken = graph.op('Transpose', [values], { perm: [0, 2, 1, 3] });
  const mixed = project(
    graph,
    round(graph, reshape(graph, byToken, [0, 0, heads * headWidth])),
    `${layer}.mix`,
  );
  return addAndNormalize(graph, mixed, states, `${layer}.attentionNorm`);
}

function feedForward(graph: Graph, states: string, layer: number): string {
  const active = gelu(graph, project(graph, round(graph, states), `${layer}.expand`));
  const output = project(graph, round(graph, active, geluRange), `${layer}.contract`);
  return addAndNormalize(graph, output, states, `${layer}.outputNorm`);
}

/** GELU, in the exact form that ONNX Runtime recognises and fuses into one kernel. */
function gelu(graph: Graph, x: string): string {
  const erf = graph.op('Erf', [graph.op('Div', [x, graph.constant(FLOAT, Math.SQRT2)])]);
  const doubled = graph.op('Mul', [x, graph.op('Add', [erf, graph.constant(FLOAT, 1)])]);
  return graph.op('Mul', [doubled, graph.constant(FLOAT, 0.5)]);
}

/** Rounds as the CPU's 8-bit products do, so that both devices give the same findings. */
function round(graph: Graph, values: string, rangeOf = signedRangeBySquares): string {
  const { peak, zeroPoint } = rangeOf(graph, values);
  // floor(x + 0.5) is -ceil(-x - 0.5), and a negative step supplies both signs.
  const step = graph.op('Div', [peak, graph.constant(FLOAT, zeroPoint - 255)]);
  const steps = graph.op('Sub', [graph.op('Div', [values, step]), graph.constant(FLOAT, 0.5)]);
  return graph.op('Mul', [graph.op('Ceil', [steps]), step]);
}

function project(graph: Graph, input: string, map: string): string {
  return graph.op('Add', [graph.op('MatMul', [input, widen(graph, map)]), `${map}.bias`]);
}

function widen(graph: Graph, map: string): string {
  return graph.op('Mul', [graph.op('Cast', [`${map}.weight`], { to: FLOAT }), `${map}.scale`]);
}

function addAndNormalize(graph: Graph, a: string, b: string, norm: string): string {
  const inputs = [graph.op('Add', [a, b]), `${norm}.gain`, `${norm}.bias`];
  return graph.op('LayerNormalization', inputs, { epsilon: LAYER_NORM_EPSILON });
}

function reshape(graph: Graph, value: string, shape: number[]): string {
  return graph.op('Reshape', [value, graph.constant(INT64, shape)]);
}
