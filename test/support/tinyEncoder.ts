import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FLOAT, Graph, INT64 } from '../../src/runtime/graph';

export const FREQUENCIES = [0.1, 0.23, 0.37, 0.5, 0.71, 0.9];

/** The files of an encoder in the hub's layout. A token's state is the sines of its id. */
export function tinyEncoder(
  modelsFolder: string,
  frequencies = FREQUENCIES,
): Record<string, Buffer> {
  const graph = new Graph();
  const ids = graph.op('Cast', [graph.input('input_ids', INT64, ['batch', 'length'])], {
    to: FLOAT,
  });
  const column = graph.op('Unsqueeze', [ids, graph.constant(INT64, [2])]);
  graph.op('Sin', [graph.op('Mul', [column, graph.constant(FLOAT, frequencies)])]);
  const shape = ['batch', 'length', frequencies.length];
  return {
    'onnx/model.onnx': Buffer.from(graph.encode('last_hidden_state', shape)),
    'config.json': Buffer.from('{"max_position_embeddings": 64}'),
    'tokenizer.json': readFileSync(join(modelsFolder, 'english', 'tokenizer.json')),
    'tokenizer_config.json': readFileSync(join(modelsFolder, 'english', 'tokenizer_config.json')),
  };
}
