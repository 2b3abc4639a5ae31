import { rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { name, version } from '../../package.json';
import { UserError } from '../../src/userError';
import { thirdPartyNotices } from './notices';

const MAX_BYTES = 45_000_000;

/** Packages the built extension for this platform, and returns the path of the VSIX. */
export async function packageVsix(folder: string): Promise<string> {
  const target = `${process.platform}-${process.arch}`;
  const packagePath = join(folder, `${name}-${target}-${version}.vsix`);
  await writeFile('THIRD_PARTY_NOTICES', thirdPartyNotices());
  checkBinaries(await listFiles({ packageManager: PackageManager.None }));
  await createVSIX({
    target,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { size } = await stat(packagePath);
  if (size <= MAX_BYTES) return packagePath;
  await rm(packagePath);
  throw new UserError(`The VSIX came to ${size} bytes, over the ceiling of ${MAX_BYTES}.`);
}

function checkBinaries(files: readonly string[]): void {
  const own = `bin/napi-v6/${process.platform}/${process.arch}/`;
  if (!files.includes(`${own}onnxruntime_binding.node`)) {
    throw new UserError(`${own} lacks the runtime. Run "npm run build".`);
  }
  const stray = files.find(
    (file) => file.startsWith('bin/') && (!file.startsWith(own) || file.includes('_providers_')),
  );
  if (stray)
    throw new UserError(`${stray} does not belong in the VSIX. Delete bin/ and try again.`);
}
