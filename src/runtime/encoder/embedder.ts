import type { InferenceSession } from 'onnxruntime-node';
import manifest from '../../../models/encoder.json';
import type { FloatMatrix } from '../../scoring/backend';
import type { Device } from '../devices/devices';
import { type ModelFeed, openModel, providerFor } from '../onnx';
import { type EncoderPlace, pathIn } from './bundled';
import { type LookUp, openWordTable } from './wordTable';

export type Tokens = readonly number[];

/** A row a sentence, or a row a token. */
export type EncoderOutput = 'embeddings' | 'states';

/** The encoder's graph on one device. */
export interface Embedder {
  readonly device: Device;
  embed(
    sentences: readonly Tokens[],
    signal?: AbortSignal,
    output?: EncoderOutput,
  ): Promise<FloatMatrix>;
  release(): Promise<void>;
}

/** How sentences are packed into runs of a graph. */
interface Batching {
  graph: string;
  masked: boolean;
  mostTokens: number;
  /** Depends on the sentence alone, so that its embedding does too. */
  paddedLength(tokens: number): number;
  /** How many rows the next batch has, given how many sentences of this length wait. */
  rows(length: number, waiting: number): number;
}

/** Small batches stay in the processor's cache. */
const CPU_BATCH_TOKENS = 256;
const CPU_BATCHING: Batching = {
  graph: 'encoder.cpu.onnx',
  masked: false,
  mostTokens: CPU_BATCH_TOKENS + manifest.maxTokens,
  paddedLength: (tokens) => tokens,
  rows: (length, waiting) => Math.min(waiting, Math.ceil(CPU_BATCH_TOKENS / length)),
};

/** A GPU compiles its kernels for each shape, so there are only these few. */
const GPU_LENGTHS = [16, 32, 64, manifest.maxTokens];
const GPU_BATCH_TOKENS = [8192, 1024, 128];
const GPU_BATCHING: Batching = {
  graph: 'encoder.gpu.onnx',
  masked: true,
  mostTokens: GPU_BATCH_TOKENS[0],
  paddedLength: (tokens) => GPU_LENGTHS.find((length) => length >= tokens)!,
  rows: (length, waiting) =>
    (GPU_BATCH_TOKENS.find((size) => waiting * length > size / 2) ?? GPU_BATCH_TOKENS.at(-1)!) /
    length,
};

export async function openEmbedder(
  place: EncoderPlace,
  device: Device,
  options: InferenceSession.SessionOptions,
): Promise<Embedder> {
  const batching = device === 'cpu' ? CPU_BATCHING : GPU_BATCHING;
  const opening = openModel(pathIn(place, batching.graph), {
    executionProviders: [providerFor(device)],
    // Memory patterns are kept for every shape, and DirectML refuses them.
    enableMemPattern: false,
    // The CPU's graph is fused by hand, and the runtime's further fusions slow it down.
    graphOptimizationLevel: device === 'cpu' ? 'basic' : 'all',
    // By default an idle thread spins for long, which halves the speed on a busy machine.
    extra: { session: { intra_op: { spin_duration_us: '50' } } },
    ...options,
  });
  const [model, lookUp] = await Promise.all([opening, openWordTable(place)]);
  const columns = manifest.width;
  // A new array for each batch would cost more than filling it.
  const spare: Float32Array[] = [];
  return {
    device,
    release: () => model.release(),
    async embed(sentences, signal, wanted = 'embeddings') {
      const sizeOf = (tokens: number): number => (wanted === 'states' ? tokens : 1) * columns;
      let total = 0;
      const starts = sentences.map(({ length }) => (total += sizeOf(length)) - sizeOf(length));
      const data = new Float32Array(total);
      for (const [length, waiting] of groupByLength(sentences, batching)) {
        while (waiting.length > 0) {
          signal?.throwIfAborted();
          const rows = batching.rows(length, waiting.length);
          const members = waiting.splice(-rows);
          const batch = members.map((index) => sentences[index]);
          const words = spare.pop() ?? new Float32Array(batching.mostTokens * columns);
          const inputs = toInputs(batch, [rows, length], words, lookUp, batching);
          // Each run waits for a turn of the event loop, which lets a cancellation in.
          const output = await model.run(inputs, wanted);
          spare.push(words);
          members.forEach((index, row) => {
            const from = row * sizeOf(length);
            const embedding = output.data.subarray(from, from + sizeOf(sentences[index].length));
            // A lost GPU may give zeros or NaN instead of an error.
            if (!embedding.some(Boolean)) throw new Error('The encoder gave an empty embedding');
            data.set(embedding, starts[index]);
          });
        }
      }
      return { data, columns };
    },
  };
}

function groupByLength(sentences: readonly Tokens[], batching: Batching): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  sentences.forEach((tokens, index) => {
    const length = batching.paddedLength(tokens.length);
    if (!groups.get(length)?.push(index)) groups.set(length, [index]);
  });
  return groups;
}

function toInputs(
  batch: readonly Tokens[],
  [rows, length]: [number, number],
  room: Float32Array,
  lookUp: LookUp,
  { masked }: Batching,
): Record<string, ModelFeed> {
  const { width } = manifest;
  const words = { data: room.subarray(0, rows * length * width), dims: [rows, length, width] };
  if (masked) words.data.fill(0);
  batch.forEach((tokens, row) =>
    tokens.forEach((id, i) => lookUp(id, words.data, (row * length + i) * width)),
  );
  const positions = { data: new Int32Array(length).map((_, i) => i), dims: [length] };
  if (!masked) return { words, positions };
  const mask = { data: new Float32Array(rows * length), dims: [rows, length] };
  batch.forEach((tokens, row) => mask.data.fill(1, row * length, row * length + tokens.length));
  return { words, positions, mask };
}
