import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { digestFiles } from '../../base/digest';
import { type FileNeed, isWeightsOf } from '../hub/modelFiles';
import type { ModelRequest } from '../hub/obtainModel';

/** An encoder-decoder's own encoder comes first, and a quantized graph last. */
export const ENCODER_GRAPH: FileNeed = {
  names: ['encoder_model', 'model', 'encoder_model_quantized', 'model_quantized'].flatMap(
    (name) => [`onnx/${name}.onnx`, `${name}.onnx`],
  ),
};

export function encoderRequest(model: string): ModelRequest {
  const files = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
  return {
    model,
    role: 'encoder',
    files: [ENCODER_GRAPH, ...files.map((name) => ({ names: [name] }))],
  };
}

/** A hash of all that decides an embedding: a folder may be moved, but not changed. */
export async function identifyEncoder(
  folder: string,
  graph: string,
  limit: number,
): Promise<string> {
  const weights = (await readdir(dirname(graph)))
    .filter((name) => isWeightsOf(basename(graph), name))
    .sort()
    .map((name) => join(dirname(graph), name));
  const digest = await digestFiles([graph, ...weights, join(folder, 'tokenizer.json')], `${limit}`);
  return `${digest.slice(0, 16)}/last-layer/mean`;
}

/** The hub id or the folder's own name. A profile is shared, so it holds no path. */
export function nameEncoder(folder: string): string {
  const cached = /models--([^\\/]+?)--([^\\/]+)[\\/]snapshots[\\/]\w+$/.exec(folder);
  return cached ? `${cached[1]}/${cached[2]}` : basename(folder);
}
