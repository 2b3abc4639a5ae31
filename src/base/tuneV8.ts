import Module from 'node:module';
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Compiling hot code takes a third of a short run's CPU time. Inlining less cuts that down.
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=100',
  // A pool keeps every core busy, so the collector's helper threads would only wait for each other.
  '--no-parallel-scavenge',
];

/** Later versions of V8 may lack these, and would print an error. */
const NODE_20_FLAGS = [
  // Compiles only code that has run three times as long.
  '--interrupt-budget=200000',
  // The command's young heap keeps its size, so that memory stays level. An engine needs a large one.
  ...(process.send ? [] : ['--semi-space-growth-factor=1']),
];

let isTuned = false;

/**
 * Sets V8 up for a bulk run. Cached code, Node's own included, is valid only under the flags that it
 * was compiled with, so these are set after start-up, and once the cache is saved.
 */
export function tuneV8(): void {
  if (isTuned || process.versions.electron) return;
  isTuned = true;
  (Module as { flushCompileCache?: () => void }).flushCompileCache?.();
  const isNode20 = process.versions.node.startsWith('20.');
  for (const flag of [...FLAGS, ...(isNode20 ? NODE_20_FLAGS : [])]) setFlagsFromString(flag);
}
