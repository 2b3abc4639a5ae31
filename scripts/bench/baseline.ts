import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { english } from '../../models/encoder.json';
import { stockFile } from '../build/download';
import { writeOutput } from '../build/writeOutput';
import type { BaselineInput } from './baselineProcess';
import { compileProcess } from './measure';

const FOLDER = '.cache/baseline';
const LIBRARY = '@huggingface/transformers';
const VERSION = '4.3.2';

/**
 * Installs the baseline apart from the project's dependencies. The function that it returns embeds
 * sentences in a new process, and gives the milliseconds spent on embedding alone.
 */
export async function prepareBaseline(): Promise<(input: BaselineInput) => number> {
  await writeOutput(join(FOLDER, 'stock/config.json'), Buffer.from('{"model_type":"bert"}'));
  for (const name of ['onnx/model.onnx', 'tokenizer.json', 'tokenizer_config.json'] as const) {
    await writeOutput(join(FOLDER, 'stock', name), await stockFile(english, name));
  }
  if (!existsSync(join(FOLDER, 'node_modules', LIBRARY))) {
    execSync(`npm install --prefix . --ignore-scripts --no-audit --no-fund ${LIBRARY}@${VERSION}`, {
      cwd: FOLDER,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return compileProcess('scripts/bench/baselineProcess.ts', join(FOLDER, 'baseline.cjs'));
}
