import { mapValues } from 'es-toolkit';
import { type FileNeed, findFile } from '../hub/modelFiles';
import type { ModelRequest } from '../hub/obtainModel';
import { DEFAULT_SUMMARIZER, type Precision, type SummarizerFiles } from './request';

/** Float comes first, as the usual 8-bit graphs of a T5 model write far worse summaries. */
const SUFFIXES: Record<Precision, string> = { float: '', int8: '_quantized' };

/** Finds a summarizer's files in the folder that `obtainFolder` gives, which may ask and download. */
export async function obtainSummarizer(
  model: string,
  precision: Precision | undefined,
  obtainFolder: (request: ModelRequest) => Promise<string>,
): Promise<SummarizerFiles> {
  const isDefault = model === DEFAULT_SUMMARIZER;
  precision ??= isDefault ? 'int8' : undefined;
  const suffixes = precision ? [SUFFIXES[precision]] : Object.values(SUFFIXES);
  const graph = (name: string): FileNeed => ({
    names: suffixes.flatMap((suffix) => [`onnx/${name}${suffix}.onnx`, `${name}${suffix}.onnx`]),
  });
  const needs: Record<keyof SummarizerFiles, FileNeed> = {
    encoder: graph('encoder_model'),
    decoder: graph('decoder_model_merged'),
    config: { names: ['config.json'] },
    tokenizer: { names: ['tokenizer.json'] },
    generationConfig: { names: ['generation_config.json'], optional: true },
    tokenizerConfig: { names: ['tokenizer_config.json'], optional: true },
  };
  const folder = await obtainFolder({
    model,
    role: 'summarizer',
    files: Object.values(needs),
    size: isDefault && precision === 'int8' ? 'about 300 MB' : undefined,
  });
  return mapValues(needs, (need) => findFile(folder, need)) as SummarizerFiles;
}
