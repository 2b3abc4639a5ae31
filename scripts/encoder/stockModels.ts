import { onnx } from 'onnx-proto';
import manifest from '../../models/encoder.json';
import { locateTensors } from '../../src/runtime/safetensors';

/** A BERT's tensors by their names in PyTorch. */
export interface StockModel {
  tensor: (name: string) => Float32Array;
  /** A linear map's weights, with a row for each input. */
  matrix: (map: string) => Float32Array;
}

export function readOnnx(bytes: Uint8Array): StockModel {
  const graph = onnx.ModelProto.decode(bytes).graph!;
  const tensor = (name: string): Float32Array => {
    const { rawData } = graph.initializer!.find((candidate) => candidate.name === name)!;
    return new Float32Array(new Uint8Array(rawData!).buffer);
  };
  return {
    tensor,
    matrix(map) {
      const nodeName = `/${map.replace(/\.(?!\d)/g, '/')}/MatMul`;
      return tensor(graph.node!.find((node) => node.name === nodeName)!.input![1]);
    },
  };
}

export function readSafetensors(bytes: Buffer): StockModel {
  const tensors = locateTensors(bytes, 'The stock model');
  const tensor = (name: string): Float32Array => {
    const { offset, length } = tensors.get(name)!;
    const start = bytes.byteOffset + offset;
    return new Float32Array(bytes.buffer.slice(start, start + length));
  };
  return {
    tensor,
    matrix(map) {
      const [outputs, inputs] = tensors.get(`${map}.weight`)!.shape;
      const stored = tensor(`${map}.weight`);
      return stored.map((_, i) => stored[(i % outputs) * inputs + Math.floor(i / outputs)]);
    },
  };
}

/** Each token's vector, by its id. */
export function wordVectors(model: StockModel): Float32Array[] {
  const { width } = manifest;
  const table = model.tensor('embeddings.word_embeddings.weight');
  return Array.from({ length: table.length / width }, (_, id) =>
    table.subarray(id * width, (id + 1) * width),
  );
}
