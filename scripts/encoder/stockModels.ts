import { onnx } from 'onnx-proto';
import manifest from '../../models/encoder.json';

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

type SafetensorsHeader = Record<string, { shape: number[]; data_offsets: [number, number] }>;
const LENGTH_BYTES = 8;

export function readSafetensors(bytes: Buffer): StockModel {
  const dataStart = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
  const header = JSON.parse(bytes.toString('utf8', LENGTH_BYTES, dataStart)) as SafetensorsHeader;
  const tensor = (name: string): Float32Array => {
    const [start, end] = header[name].data_offsets.map((at) => bytes.byteOffset + dataStart + at);
    return new Float32Array(bytes.buffer.slice(start, end));
  };
  return {
    tensor,
    matrix(map) {
      const [outputs, inputs] = header[`${map}.weight`].shape;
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
