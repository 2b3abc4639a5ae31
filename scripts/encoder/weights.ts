import { onnx } from 'onnx-proto';
import manifest from '../../models/encoder.json';
import { externalTensor } from '../../src/runtime/graph';
import type { StockModel } from './stockModels';

const { FLOAT, INT8 } = onnx.TensorProto.DataType;

export const LAYER_NORM_EPSILON = 1e-12;
export const WEIGHTS_FILE = 'encoder.weights';
/**
 * Weights use seven bits. Without VNNI, x64 adds two byte products in 16 bits, which eight-bit
 * weights could overflow.
 */
const WEIGHT_LIMIT = 63;
const ALIGNMENT = 4096;

/** Our name for each linear map of a layer, and the stock model's. */
const LINEAR_MAPS = {
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  mix: 'attention.output.dense',
  expand: 'intermediate.dense',
  contract: 'output.dense',
};

export interface EncoderShape {
  layers: number;
  heads: number;
}

/** The one file of weights that the CPU and GPU graphs share, and where each tensor lies in it. */
export class Weights {
  readonly tensors = new Map<string, onnx.ITensorProto>();
  readonly #chunks: Uint8Array[] = [];
  #length = 0;

  constructor(readonly shape: EncoderShape) {}

  add(name: string, values: Float32Array | Int8Array, dims = [values.length]): void {
    const place = { location: WEIGHTS_FILE, offset: this.#length, length: values.byteLength };
    const type = values instanceof Int8Array ? INT8 : FLOAT;
    this.tensors.set(name, externalTensor(name, type, dims, place));
    const chunk = new Uint8Array(Math.ceil(values.byteLength / ALIGNMENT) * ALIGNMENT);
    chunk.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    this.#chunks.push(chunk);
    this.#length += chunk.length;
  }

  bytes(): Buffer {
    return Buffer.concat(this.#chunks);
  }
}

/** Cuts a model to the layers in use and quantizes its matrices. */
export function extractWeights(
  { tensor: stock, matrix: stockMatrix }: StockModel,
  shape: EncoderShape,
): Weights {
  const { width, maxTokens } = manifest;
  const weights = new Weights(shape);
  const addNorm = (name: string, source: string): void => {
    weights.add(`${name}.gain`, stock(`${source}.LayerNorm.weight`));
    weights.add(`${name}.bias`, stock(`${source}.LayerNorm.bias`));
  };

  // Every token is of the first type, so that type's embedding is folded into the positions.
  const types = stock('embeddings.token_type_embeddings.weight');
  const positions = stock('embeddings.position_embeddings.weight')
    .slice(0, maxTokens * width)
    .map((value, i) => value + types[i % width]);
  weights.add('positions.weight', positions, [maxTokens, width]);
  addNorm('inputNorm', 'embeddings');

  for (let layer = 0; layer < shape.layers; layer++) {
    for (const [name, source] of Object.entries(LINEAR_MAPS)) {
      const matrix = stockMatrix(`encoder.layer.${layer}.${source}`);
      const bias = stock(`encoder.layer.${layer}.${source}.bias`);
      const columns = bias.length;
      const { values, scales } = quantize(matrix, columns);
      weights.add(`${layer}.${name}.weight`, values, [matrix.length / columns, columns]);
      weights.add(`${layer}.${name}.scale`, scales);
      weights.add(`${layer}.${name}.bias`, bias);
    }
    addNorm(`${layer}.attentionNorm`, `encoder.layer.${layer}.attention.output`);
    addNorm(`${layer}.outputNorm`, `encoder.layer.${layer}.output`);
  }
  return weights;
}

/** Symmetric quantization with a scale for each column. */
function quantize(
  floats: Float32Array,
  columns: number,
): { values: Int8Array; scales: Float32Array } {
  const scales = new Float32Array(columns);
  for (let i = 0; i < floats.length; i++) {
    scales[i % columns] = Math.max(scales[i % columns], Math.abs(floats[i]) / WEIGHT_LIMIT);
  }
  const values = new Int8Array(floats.length);
  for (let i = 0; i < floats.length; i++) values[i] = Math.round(floats[i] / scales[i % columns]);
  return { values, scales };
}
