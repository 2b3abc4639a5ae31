// BART's graphs, with the inputs and outputs that Optimum gives them. Their weights stay in the
// model's own safetensors file, so a model needs no export.
import { range } from 'es-toolkit';
import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { onnx } from 'onnx-proto';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { BOOL, externalTensor, FLOAT, Graph, INT64 } from '../graph';
import { listTensors } from '../safetensors';
import { readJson } from './modelSettings';
import type { SummarizerFiles } from './request';

const Config = z.object({
  model_type: z.literal('bart'),
  activation_function: z.literal('gelu'),
  scale_embedding: z.optional(z.literal(false)),
  d_model: z.int(),
  encoder_layers: z.int(),
  decoder_layers: z.int(),
  encoder_attention_heads: z.int(),
  decoder_attention_heads: z.int(),
});
type Config = z.infer<typeof Config>;
type Tensors = ReadonlyMap<string, onnx.ITensorProto>;

/**
 * BART shares one word embedding table among these names, and a file may store it under any of
 * them.
 */
const WORD_TABLES = ['shared', 'decoder.embed_tokens', 'encoder.embed_tokens', 'lm_head'];
/** BART's table of positions starts with two unused rows. */
const FIRST_POSITION = 2;
const EPSILON = 1e-5;
const MASKED = -1e9;

export interface BartGraphs {
  encoder: Uint8Array;
  decoder: Uint8Array;
  /**
   * The folder of the weights file, with symbolic links resolved. ONNX Runtime refuses a link that
   * points outside the folder.
   */
  folder: string;
}

export async function writeBartGraphs(files: SummarizerFiles): Promise<BartGraphs> {
  const parsed = Config.safeParse(await readJson(files.config));
  if (!parsed.success) {
    throw new UserError(
      `${files.config} has another "${String(parsed.error.issues[0].path[0])}" than BART's, so the model must be exported to ONNX.`,
    );
  }
  const stored = await listTensors(files.encoder);
  const path = await realpath(files.encoder);
  const tensors = new Map<string, onnx.ITensorProto>();
  for (const [fullName, { type, shape, offset, length }] of stored) {
    if (type !== 'F32')
      throw new UserError(
        `${files.encoder} holds ${type} weights, so it must be exported to ONNX.`,
      );
    const name = fullName.replace(/^model\./, '');
    const place = { location: basename(path), offset, length };
    tensors.set(name, externalTensor(name, FLOAT, shape, place));
  }
  return {
    encoder: writeEncoder(parsed.data, tensors),
    decoder: writeDecoder(parsed.data, tensors),
    folder: dirname(path),
  };
}

/** The encoder takes one text at a time, so it needs no padding. */
function writeEncoder(config: Config, tensors: Tensors): Uint8Array {
  const stack = new Stack('encoder', config, tensors);
  const { graph } = stack;
  graph.input('attention_mask', INT64, [1, 'tokens']);
  const end = graph.op('Add', [stack.size(stack.ids, 1), stack.integers(FIRST_POSITION)]);
  let states = stack.embed(stack.integers(FIRST_POSITION), end);
  for (const i of range(config.encoder_layers)) {
    const name = `encoder.layers.${i}.self_attn`;
    const [keys, values] = ['k', 'v'].map((part) => stack.byHead(states, `${name}.${part}_proj`));
    states = stack.feedForward(stack.attend(states, name, keys, values), `encoder.layers.${i}`);
  }
  graph.op('Unsqueeze', [states, stack.integers(0)]);
  return graph.encode('last_hidden_state', [1, 'tokens', config.d_model]);
}

/** The decoder takes one token for each row of the batch. */
function writeDecoder(config: Config, tensors: Tensors): Uint8Array {
  const stack = new Stack('decoder', config, tensors);
  const { graph, heads, headSize } = stack;
  const source = graph.input('encoder_hidden_states', FLOAT, ['rows', 'source', config.d_model]);
  const present = graph.input('encoder_attention_mask', INT64, ['rows', 'source']);
  graph.input('use_cache_branch', BOOL, [1]);

  const absent = graph.op('Sub', [
    graph.constant(FLOAT, 1),
    graph.op('Cast', [present], { to: FLOAT }),
  ]);
  const mask = graph.op('Unsqueeze', [
    graph.op('Mul', [absent, graph.constant(FLOAT, MASKED)]),
    stack.integers(1, 2),
  ]);
  // The encoder's states that are not cached yet: all of them at the first step, and none after.
  const unread = stack.flatten(
    graph.op('Slice', [
      source,
      stack.size('past_key_values.0.encoder.key', 2),
      stack.size(source, 1),
      stack.integers(1),
    ]),
  );
  const cached = (states: string, name: string, cache: string): string[] =>
    ['key', 'value'].map((part) => {
      const shape = (length: string): (string | number)[] => ['rows', heads, length, headSize];
      const past = graph.input(`past_key_values.${cache}.${part}`, FLOAT, shape(`past ${cache}`));
      graph.op('Concat', [past, stack.byHead(states, `${name}.${part[0]}_proj`)], { axis: 2 });
      return graph.expose(`present.${cache}.${part}`, shape(`present ${cache}`));
    });

  const position = graph.op('Add', [
    stack.size('past_key_values.0.decoder.key', 2),
    stack.integers(FIRST_POSITION),
  ]);
  let states = stack.embed(position, graph.op('Add', [position, stack.integers(1)]));
  for (const i of range(config.decoder_layers)) {
    const [own, cross] = ['self', 'encoder'].map((kind) => `decoder.layers.${i}.${kind}_attn`);
    const [keys, values] = cached(states, own, `${i}.decoder`);
    states = stack.attend(states, own, keys, values);
    const [sourceKeys, sourceValues] = cached(unread, cross, `${i}.encoder`);
    states = stack.attend(states, cross, sourceKeys, sourceValues, mask);
    states = stack.feedForward(states, `decoder.layers.${i}`);
  }
  const bias = tensors.has('final_logits_bias') ? ['final_logits_bias'] : [];
  graph.op('Gemm', [states, stack.words, ...bias], { transB: 1 });
  return graph.encode('logits', ['rows', 'words']);
}

/** The parts that the encoder and the decoder have in common. States have a row for each token. */
class Stack {
  readonly graph: Graph;
  readonly ids: string;
  readonly words: string;
  readonly heads: number;
  readonly headSize: number;
  readonly #side: string;
  readonly #headShape: string;

  constructor(side: 'encoder' | 'decoder', config: Config, tensors: Tensors) {
    const tables = WORD_TABLES.map((table) => `${table}.weight`);
    this.words = tables.find((table) => tensors.has(table)) ?? tables[0];
    this.heads = config[`${side}_attention_heads`];
    this.headSize = config.d_model / this.heads;
    this.graph = new Graph(tensors);
    this.ids = this.graph.input('input_ids', INT64, ['rows', 'tokens']);
    this.#side = side;
    const sizes = [this.size(this.ids, 0), this.integers(-1, this.heads, this.headSize)];
    this.#headShape = this.graph.op('Concat', sizes, { axis: 0 });
  }

  integers(...values: number[]): string {
    return this.graph.constant(INT64, values);
  }

  size(value: string, axis: number): string {
    return this.graph.op('Shape', [value], { start: axis, end: axis + 1 });
  }

  flatten(states: string): string {
    return this.graph.op('Reshape', [states, this.integers(-1, this.heads * this.headSize)]);
  }

  embed(from: string, to: string): string {
    const words = this.flatten(this.graph.op('Gather', [this.words, this.ids]));
    const positions = this.graph.op('Slice', [`${this.#side}.embed_positions.weight`, from, to]);
    return this.#addAndNorm(words, positions, `${this.#side}.layernorm_embedding`);
  }

  /** Projects the states, and reshapes them to [rows, heads, tokens, headSize]. */
  byHead(states: string, map: string): string {
    const split = this.graph.op('Reshape', [this.#linear(states, map), this.#headShape]);
    return this.graph.op('Transpose', [split], { perm: [0, 2, 1, 3] });
  }

  attend(states: string, name: string, keys: string, values: string, mask?: string): string {
    const { graph } = this;
    const queries = graph.op('Mul', [
      this.byHead(states, `${name}.q_proj`),
      graph.constant(FLOAT, this.headSize ** -0.5),
    ]);
    const scores = graph.fusedOp('FusedMatMul', [queries, keys], { transB: 1 });
    const weights = graph.op('Softmax', [mask ? graph.op('Add', [scores, mask]) : scores]);
    const byToken = graph.op('Transpose', [graph.op('MatMul', [weights, values])], {
      perm: [0, 2, 1, 3],
    });
    const mixed = this.#linear(this.flatten(byToken), `${name}.out_proj`);
    return this.#addAndNorm(states, mixed, `${name}_layer_norm`);
  }

  feedForward(states: string, layer: string): string {
    const hidden = this.graph.fusedOp('Gelu', [this.#linear(states, `${layer}.fc1`)]);
    const change = this.#linear(hidden, `${layer}.fc2`);
    return this.#addAndNorm(states, change, `${layer}.final_layer_norm`);
  }

  #linear(states: string, map: string): string {
    return this.graph.op('Gemm', [states, `${map}.weight`, `${map}.bias`], { transB: 1 });
  }

  #addAndNorm(states: string, change: string, norm: string): string {
    const inputs = [this.graph.op('Add', [states, change]), `${norm}.weight`, `${norm}.bias`];
    return this.graph.op('LayerNormalization', inputs, { epsilon: EPSILON });
  }
}
