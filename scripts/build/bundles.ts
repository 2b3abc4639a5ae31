import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { writeOutput } from './writeOutput';

/** Lists the files in every bundle, for the third-party notices. */
const METAFILE = 'out/metafile.json';
const NATIVE_REQUIRE = 'require(`../bin/';

/** Left alone, esbuild would try to bundle the binaries of every platform. */
const keepNativeRequire: Plugin = {
  name: 'keep-native-require',
  setup(bundler) {
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes(NATIVE_REQUIRE)) throw new Error(`${path} lacks ${NATIVE_REQUIRE}`);
      const dynamicRequire = `require('node:module').createRequire(__filename)(\`../bin/`;
      return { contents: source.replace(NATIVE_REQUIRE, dynamicRequire) };
    });
  },
};

/** jsonc-parser builds a table of indents on loading, which takes 10 ms. Only writing needs it. */
const dropUnusedIndents: Plugin = {
  name: 'drop-unused-indents',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};

const ZSTD_WASM = 'simd/structured_zstd_wasm_bg.wasm';

/** The library looks for its WebAssembly beside `import.meta.url`, which a CommonJS bundle lacks. */
const findZstdBesideBundle: Plugin = {
  name: 'find-zstd-beside-bundle',
  setup(bundler) {
    bundler.onLoad({ filter: /structured-zstd[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replaceAll(
        'import.meta.url',
        "require('node:url').pathToFileURL(__filename)",
      ),
    }));
  },
};

/**
 * Large libraries get a file each, so that the VSIX holds one copy, and they are parsed only when
 * needed.
 */
const SHARED_LIBRARIES = [
  'encoding-japanese',
  'franc',
  'iconv-lite',
  'jschardet',
  'mathml-to-latex',
  'ml-matrix',
  'onnx-proto',
  're2js',
  'undici',
  'unpdf',
  'yaml',
];

const shareLibraries: Plugin = {
  name: 'share-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${SHARED_LIBRARIES.join('|')})$`) }, (found) =>
      found.kind === 'entry-point' ? undefined : { path: `./lib/${found.path}.js`, external: true },
    );
  },
};

export const NODE: BuildOptions = {
  platform: 'node',
  target: 'node20',
  // A real `import()` would not find the names that a shared library exports.
  supported: { 'dynamic-import': false },
  plugins: [keepNativeRequire, dropUnusedIndents, findZstdBesideBundle, shareLibraries],
  // A UMD build, such as jsonc-parser's, hides its own requires from the bundler.
  mainFields: ['module', 'main'],
  // Its ES module build needs `import.meta`, which a CommonJS bundle lacks.
  alias: { tinyglobby: require.resolve('tinyglobby') },
};

const BUNDLES: BuildOptions[] = [
  {
    ...NODE,
    entryPoints: SHARED_LIBRARIES.map((name) => ({ in: name, out: name })),
    outdir: 'dist/lib',
    // PDF.js sets `globalThis.navigator`, which the editor's extension host does not allow.
    define: { 'globalThis.navigator': 'globalThis.pdfNavigator' },
  },
  { ...NODE, entryPoints: ['src/engine/process/main.ts'], outfile: 'dist/engine.js' },
  { ...NODE, entryPoints: ['src/base/compileCache.ts'], outfile: 'dist/compileCache.js' },
  { ...NODE, entryPoints: ['src/review/main.ts'], outfile: 'dist/review.js' },
  { ...NODE, entryPoints: ['src/research/speech/main.ts'], outfile: 'dist/speech.js' },
  { ...NODE, entryPoints: ['src/api.ts'], outfile: 'dist/api.js' },
  { ...NODE, entryPoints: ['src/research/speech/english.ts'], outfile: 'dist/english.js' },
  { ...NODE, entryPoints: ['src/cli/main.ts'], outfile: 'dist/commands.js' },
  {
    ...NODE,
    entryPoints: ['src/cli/launch.ts'],
    outfile: 'dist/cli.js',
    banner: { js: '#!/usr/bin/env node' },
  },
  {
    ...NODE,
    entryPoints: ['src/editor/extension.ts'],
    outfile: 'dist/extension.js',
    external: ['vscode'],
    // Libraries look for `navigator` to detect a browser, and the editor logs an error at each look.
    define: { navigator: 'undefined' },
  },
  {
    target: 'es2022',
    // esbuild's own globs do not let `*` stand for a folder.
    entryPoints: globSync('src/webview/*/main.tsx'),
    outdir: 'dist/webview',
    outbase: 'src/webview',
    entryNames: '[dir]',
  },
];

export async function buildBundles(): Promise<void> {
  const all: Metafile = { inputs: {}, outputs: {} };
  for (const options of BUNDLES) {
    const { outputFiles, metafile } = await build({
      ...options,
      bundle: true,
      // Minify to keep the VSIX small, but keep names, so that a stack trace can be read.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      write: false,
      metafile: true,
    });
    for (const { path, contents, text } of outputFiles) {
      await writeOutput(path, contents, text.startsWith('#!') ? 0o755 : undefined);
    }
    Object.assign(all.inputs, metafile.inputs);
    Object.assign(all.outputs, metafile.outputs);
  }
  const zstd = 'node_modules/@structured-world/structured-zstd';
  await writeOutput(`dist/${ZSTD_WASM}`, await readFile(`${zstd}/${ZSTD_WASM}`));
  await writeOutput(METAFILE, Buffer.from(JSON.stringify(all)));
}
