import type { FileNeed } from './hub/modelFiles';
import type { ModelRequest } from './hub/obtainModel';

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
