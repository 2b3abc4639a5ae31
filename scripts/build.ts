import { UserError } from '../src/base/errors';
import { buildBundles } from './build/bundles';
import { buildModels } from './build/models';
import { copyNativeRuntime } from './build/nativeRuntime';

async function build(): Promise<void> {
  await buildModels('dist/models');
  await copyNativeRuntime(process.platform, process.arch, '.');
  await buildBundles();
}

build().catch((error: unknown) => {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
