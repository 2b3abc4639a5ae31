import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../src/base/errors';
import { writeOutput } from './writeOutput';

/** CUDA's providers are huge, and macOS has a second copy of the library under its full version. */
const LEFT_OUT = /providers_(cuda|tensorrt|shared)|\.\d+\.\d+\.\d+\.dylib$/;

/** Copies one platform's binaries to `root/bin`, where the bundled runtime looks for them. */
export async function copyNativeRuntime(os: string, arch: string, root: string): Promise<void> {
  const folder = join('bin', 'napi-v6', os, arch);
  const source = join('node_modules', 'onnxruntime-node', folder);
  if (!existsSync(source)) throw new UserError(`onnxruntime-node has no binary for ${os}-${arch}.`);
  for (const name of readdirSync(source).filter((name) => !LEFT_OUT.test(name))) {
    await writeOutput(join(root, folder, name), readFileSync(join(source, name)));
  }
}
