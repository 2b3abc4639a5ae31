import Module from 'node:module';
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Compiling hot code takes a third of a short run's CPU time. Inlining less cuts that down.
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=100',
  // So does compiling later. Newer versions of V8 have a cheaper compiler, and lack this flag.
  ...(process.versions.v8.startsWith('11.3.') ? ['--interrupt-budget=200000'] : []),
  // A pool keeps every core busy, so the collector's helper threads would only wait for each other.
  '--no-parallel-scavenge',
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
  for (const flag of FLAGS) setFlagsFromString(flag);
}
