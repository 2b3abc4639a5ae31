import { mapValues } from 'es-toolkit';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { firstLine, UserError } from '../../base/errors';
import { withWeightsBeside } from '../hub/linkedWeights';
import { FATAL_ONLY, loadRuntime } from '../onnx';
import type { BartGraphs } from './bartGraphs';
import type { SummarizerFiles } from './request';

type Feeds = Record<string, Tensor>;
type Side = 'encoder' | 'decoder';

const PAST = 'past_key_values.';
const NEEDED_NAMES = {
  encoder: ['input_ids', 'attention_mask', 'last_hidden_state'],
  decoder: ['input_ids', 'encoder_hidden_states', 'use_cache_branch', 'logits'],
};

/** A batch of texts part-way through decoding. */
interface Decoding {
  /** Takes each row's latest token and gives each row's logits for the next. */
  step(tokens: readonly number[]): Promise<Float32Array[]>;
  /** Keeps only these rows of the batch. */
  keep(rows: readonly number[]): void;
}

export interface Seq2Seq {
  /** Returns a text's hidden states. Texts are encoded one at a time, so no work goes to padding. */
  encode(ids: readonly number[]): Promise<Tensor>;
  startDecoding(states: readonly Tensor[]): Decoding;
  release(): Promise<void>;
}

/** Runs an encoder and a merged decoder, with the inputs and outputs that Optimum gives them. */
export async function openSeq2Seq(files: SummarizerFiles, threads: number): Promise<Seq2Seq> {
  const { Tensor } = await loadRuntime();
  const written = files.encoder.endsWith('.safetensors')
    ? await (await import('./bartGraphs')).writeBartGraphs(files)
    : undefined;
  const open = (side: Side): Promise<InferenceSession> => openGraph(side, files, threads, written);
  const encoder = await open('encoder');
  const decoder = await open('decoder').catch(async (error) => {
    await encoder.release();
    throw error;
  });
  const pastNames = decoder.inputNames.filter((name) => name.startsWith(PAST));
  const presentName = (name: string): string => name.replace(PAST, 'present.');
  const integers = (values: readonly number[], dims: number[]): Tensor =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), dims);

  function firstFeeds(states: readonly Tensor[]): Feeds {
    const [rows, width] = [states.length, states[0].dims[2]];
    const length = Math.max(...states.map(({ dims }) => dims[1]));
    const padded = new Float32Array(rows * length * width);
    const mask = new BigInt64Array(rows * length);
    states.forEach(({ data, dims }, row) => {
      padded.set(data as Float32Array, row * length * width);
      mask.fill(1n, row * length, row * length + dims[1]);
    });
    const feeds: Feeds = {
      encoder_hidden_states: new Tensor('float32', padded, [rows, length, width]),
      encoder_attention_mask: new Tensor('int64', mask, [rows, length]),
    };
    for (const input of decoder.inputMetadata) {
      if (!input.isTensor || !input.name.startsWith(PAST)) continue;
      const [, heads, , size] = input.shape as number[];
      feeds[input.name] = new Tensor('float32', new Float32Array(), [rows, heads, 0, size]);
    }
    return feeds;
  }

  /** Works in place, because allocating a cache of this size takes longer than a decoding step. */
  function keepRows({ type, data, dims }: Tensor, rows: readonly number[]): Tensor {
    const values = data as Float32Array | BigInt64Array;
    const size = values.length / dims[0];
    rows.forEach((row, to) => values.copyWithin(to * size, row * size, (row + 1) * size));
    return new Tensor(type, values.subarray(0, rows.length * size), dims.with(0, rows.length));
  }

  return {
    async encode(ids) {
      const dims = [1, ids.length];
      const mask = ids.map(() => 1);
      const feeds = { input_ids: integers(ids, dims), attention_mask: integers(mask, dims) };
      const outputs = await encoder
        .run(feeds, ['last_hidden_state'])
        .catch(failToRun(files.encoder));
      return outputs.last_hidden_state;
    },
    startDecoding(states) {
      let feeds = firstFeeds(states);
      let cached = false;
      return {
        async step(tokens) {
          // Only the first step gives the encoder's keys and values. Later ones give placeholders.
          const renewed = pastNames.filter((name) => !cached || name.includes('.decoder.'));
          const outputs = await decoder
            .run(
              {
                ...feeds,
                input_ids: integers(tokens, [tokens.length, 1]),
                use_cache_branch: new Tensor('bool', [cached], [1]),
              },
              ['logits', ...renewed.map(presentName)],
            )
            .catch(failToRun(files.decoder));
          for (const name of renewed) feeds[name] = outputs[presentName(name)];
          cached = true;
          const logits = outputs.logits.data as Float32Array;
          const size = logits.length / tokens.length;
          return tokens.map((_, row) => logits.subarray(row * size, (row + 1) * size));
        },
        keep(rows) {
          feeds = mapValues(feeds, (tensor) => keepRows(tensor, rows));
        },
      };
    },
    async release() {
      await encoder.release();
      await decoder.release();
    },
  };
}

function failToRun(path: string): (error: unknown) => never {
  return (error) => {
    throw new UserError(
      `${path} cannot run (${firstLine(error)}). Check that all of the summarizer's files are of one model.`,
    );
  };
}

async function openGraph(
  side: Side,
  files: SummarizerFiles,
  threads: number,
  written?: BartGraphs,
): Promise<InferenceSession> {
  const { InferenceSession } = await loadRuntime();
  const path = files[side];
  const weights = written && { model_external_initializers_file_folder_path: written.folder };
  const options = {
    executionProviders: ['cpu'],
    intraOpNumThreads: threads,
    logSeverityLevel: FATAL_ONLY,
    // The arena doubles as it grows, and Electron ends a process that asks for 2 GB at once.
    enableCpuMemArena: false,
    // The encoder and decoder run in turn, and the idle one must not spin on its cores.
    extra: { session: { intra_op: { allow_spinning: '0' }, ...weights } },
  } as const;
  const opening = written
    ? InferenceSession.create(written[side], options)
    : withWeightsBeside(path, (graph) => InferenceSession.create(graph, options));
  const session = await opening.catch((error: unknown) => {
    throw new UserError(`${path} cannot be loaded (${firstLine(error)}).`);
  });
  const names = [...session.inputNames, ...session.outputNames];
  const missing = NEEDED_NAMES[side].find((name) => !names.includes(name));
  if (missing === undefined) return session;
  await session.release();
  throw new UserError(`${path} is not part of a T5 or BART summarizer: it has no "${missing}".`);
}
