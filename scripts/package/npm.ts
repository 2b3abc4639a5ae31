// Runs before `npm pack` and an install from git. One tarball serves every platform.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { copyNativeRuntime } from '../build/nativeRuntime';
import { writeOutput } from '../build/writeOutput';
import { runScript } from '../runScript';
import { TARGETS } from './targets';

/** The API and the modules whose types it names. */
const TYPED_MODULES = [
  'api',
  'base/progress',
  'runtime/devices/devices',
  'scoring/analysis',
  'scoring/methods',
  'text/clutter',
  'text/edits',
  'text/span',
];

runScript(async () => {
  for (const target of TARGETS) {
    const [os, arch] = target.split('-');
    await copyNativeRuntime(os, arch, '.');
  }
  for (const name of TYPED_MODULES) {
    const { outputText, diagnostics } = ts.transpileDeclaration(
      readFileSync(`src/${name}.ts`, 'utf8'),
      {},
    );
    if (diagnostics?.length)
      throw new Error(
        `src/${name}.ts: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, ' ')}`,
      );
    await writeOutput(`dist/types/${name}.d.ts`, Buffer.from(outputText));
  }
});
