import { execFileSync } from 'node:child_process';

/** Runs a script that needs the packages of models/requirements-dev.txt. */
export function runPython(script: string, args: string[], input?: unknown): string {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  return execFileSync(python, [script, ...args], {
    input: JSON.stringify(input),
    // PyTorch's threads spin while they wait, which is very slow beside another suite.
    env: { ...process.env, OMP_NUM_THREADS: '1' },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
