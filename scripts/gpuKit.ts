// Packs a build into one shell script, which measures a GPU on a machine with no network and no Node.
import { build, type Plugin } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../src/base/errors';
import { loadCorpus } from './bench/corpus';
import { NODE } from './build/bundles';
import { copyNativeRuntime } from './build/nativeRuntime';
import { writeOutput } from './build/writeOutput';
import { runScript } from './runScript';

const STAGE = 'out/gpuKit';
const OUTPUT = 'out/winnow-gpu.sh';
const MAX_BYTES = 64 * 2 ** 20;
/** What the kit does not run. The English encoder alone would break the limit. */
const LEFT_OUT =
  /^dist\/(?:webview|(?:english|extension|review|speech)\.js|models\/(?:english|profiles\/(?:pages|c4)\.json))$/;
/** A container often has the card's driver, but not these libraries, which load it. */
const LOADERS = ['libvulkan.so.1', 'libEGL.so.1', 'libGLdispatch.so.0'];
const SYSTEM_LIBRARIES = '/usr/lib/x86_64-linux-gnu';

/** Other parts of the benchmark import esbuild, which cannot be bundled. */
const leaveOutEsbuild: Plugin = {
  name: 'leave-out-esbuild',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^esbuild$/ }, () => ({ external: true, sideEffects: false })),
};

runScript(async () => {
  const data = process.argv.at(2);
  if (!data) throw new UserError('Give the data folder: npm run pack:gpu -- DATA_FOLDER');
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new UserError("Pack on Linux x64, as the kit holds this machine's Node.");
  const { pages, warmUp } = loadCorpus(data);

  await rm(STAGE, { recursive: true, force: true });
  await mkdir(join(STAGE, 'loaders'), { recursive: true });
  await writeFile(join(STAGE, 'corpus.json'), JSON.stringify({ pages, warmUp }));
  await cp('dist', join(STAGE, 'dist'), {
    recursive: true,
    filter: (path) => !LEFT_OUT.test(path),
  });
  await copyNativeRuntime('linux', 'x64', STAGE);
  execFileSync('strip', ['-o', join(STAGE, 'node'), process.execPath]);
  for (const name of LOADERS) {
    const path = join(SYSTEM_LIBRARIES, name);
    if (existsSync(path)) await cp(path, join(STAGE, 'loaders', name), { dereference: true });
    else console.error(`${path} is missing, so the GPU machine needs its own.`);
  }
  await build({
    ...NODE,
    plugins: [...NODE.plugins!, leaveOutEsbuild],
    entryPoints: ['scripts/gpuKit/bench.ts'],
    outfile: join(STAGE, 'dist', 'bench.js'),
    bundle: true,
    logLevel: 'error',
  });

  const archive = execFileSync('tar', ['-c', '-I', 'xz --x86 --lzma2=preset=6', '-C', STAGE, '.'], {
    maxBuffer: Infinity,
  });
  await rm(STAGE, { recursive: true });
  const kit = Buffer.concat([await readFile('scripts/gpuKit/run.sh'), archive]);
  const size = `${(kit.length / 2 ** 20).toFixed(1)} MiB`;
  if (kit.length >= MAX_BYTES) throw new UserError(`The kit takes ${size}, over the limit of 64.`);
  await writeOutput(OUTPUT, kit, 0o755);
  console.log(`Wrote ${OUTPUT} (${size}). On the GPU machine, run: sh winnow-gpu.sh`);
});
