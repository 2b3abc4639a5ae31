import { mapValues } from 'es-toolkit';
import { basename } from 'node:path';
import { type FileNeed, findFile } from '../hub/modelFiles';
import type { ModelRequest } from '../hub/obtainModel';
import { DEFAULT_SUMMARIZER, type Precision, type SummarizerFiles } from './request';

/** Float comes first, as the usual 8-bit graphs of a T5 model write far worse summaries. */
const SUFFIXES: Record<Precision, string> = { float: '', int8: '_quantized' };
const SMALL_SUMMARIZER = 'Xenova/distilbart-cnn-6-6';
const SIZES: Record<string, string | undefined> = {
  [`${DEFAULT_SUMMARIZER} float`]: 'about 1.6 GB',
  [`${SMALL_SUMMARIZER} int8`]: 'about 300 MB',
};

/** Finds a summarizer's files in the folder that `obtainFolder` gives, which may ask and download. */
export async function obtainSummarizer(
  model: string,
  precision: Precision | undefined,
  obtainFolder: (request: ModelRequest) => Promise<string>,
): Promise<SummarizerFiles> {
  const { request, needs } = plan(model, precision);
  const folder = await obtainFolder(request);
  return mapValues(needs, (need) => findFile(folder, need)) as SummarizerFiles;
}

function plan(
  model: string,
  precision?: Precision,
): { request: ModelRequest; needs: Record<keyof SummarizerFiles, FileNeed> } {
  if (model === SMALL_SUMMARIZER) precision ??= 'int8';
  const suffixes = precision ? [SUFFIXES[precision]] : Object.values(SUFFIXES);
  // Accept safetensors only for a model named BART. Otherwise another model's cached weights would
  // count as complete, and its ONNX graphs would never be downloaded.
  const weights =
    /bart/i.test(basename(model)) && precision !== 'int8' ? ['model.safetensors'] : [];
  const graph = (name: string): FileNeed => ({
    names: [
      ...suffixes.flatMap((suffix) => [`onnx/${name}${suffix}.onnx`, `${name}${suffix}.onnx`]),
      ...weights,
    ],
  });
  const needs = {
    encoder: graph('encoder_model'),
    decoder: graph('decoder_model_merged'),
    config: { names: ['config.json'] },
    tokenizer: { names: ['tokenizer.json'] },
    generationConfig: { names: ['generation_config.json'], optional: true },
    tokenizerConfig: { names: ['tokenizer_config.json'], optional: true },
  };
  const size = SIZES[`${model} ${precision ?? 'float'}`];
  return { request: { model, role: 'summarizer', files: Object.values(needs), size }, needs };
}
