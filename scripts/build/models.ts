import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseProfile, serializeProfile } from '../../src/scoring/profile';
import { cpuGraph } from '../encoder/cpuGraph';
import { gpuGraph } from '../encoder/gpuGraph';
import { FLOAT, Graph } from '../encoder/graph';
import { extractWeights, WEIGHTS_FILE } from '../encoder/weights';
import { stockFile } from './download';
import { writeOutput } from './writeOutput';

export async function buildModels(folder: string): Promise<void> {
  const weights = extractWeights(await stockFile('onnx/model.onnx'));
  const files: Record<string, Uint8Array> = {
    [WEIGHTS_FILE]: weights.bytes(),
    'encoder.cpu.onnx': cpuGraph(weights),
    'encoder.gpu.onnx': gpuGraph(weights),
    'multiply.onnx': multiplyGraph(),
    'tokenizer.json': await stockFile('tokenizer.json'),
    'tokenizer_config.json': await stockFile('tokenizer_config.json'),
  };
  // These are made with the encoder, so it must build without them.
  const profiles = existsSync('models/profiles') ? readdirSync('models/profiles') : [];
  for (const name of ['context.onnx', ...profiles.map((profile) => join('profiles', profile))]) {
    if (existsSync(join('models', name))) files[name] = readFileSync(join('models', name));
  }
  if (profiles.includes('pages.json')) files['context.profile.json'] = contextProfile();
  for (const [name, bytes] of Object.entries(files)) await writeOutput(join(folder, name), bytes);
}

/** A default scan then reads a third of the profile. */
function contextProfile(): Uint8Array {
  const pages = parseProfile(readFileSync('models/profiles/pages.json', 'utf8'), 'pages');
  return Buffer.from(
    serializeProfile({ ...pages, gaussians: { sentence: pages.gaussians.sentence } }),
  );
}

function multiplyGraph(): Uint8Array {
  const graph = new Graph();
  const left = graph.input('left', FLOAT, ['rows', 'inner']);
  graph.op('MatMul', [left, graph.input('right', FLOAT, ['inner', 'columns'])]);
  return graph.encode('product', ['rows', 'columns']);
}
