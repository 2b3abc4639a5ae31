import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Runs a script of models/summarizer, with the packages of models/requirements-dev.txt. */
export function runPython(script: string, args: string[], input?: unknown): string {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  return execFileSync(python, [join('models', 'summarizer', script), ...args], {
    input: JSON.stringify(input),
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
