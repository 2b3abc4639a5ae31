import { type ChildProcess, fork } from 'node:child_process';
import { delimiter } from 'node:path';
import type { EngineSettings, Failure } from '../engine/protocol';
import { UserError } from './errors';

export function forkEngine(script: string, { cudaLibraryPath }: EngineSettings): ChildProcess {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: '1',
    ORT_DISABLE_TELEMETRY: '1',
  };
  // The dynamic linker reads its search path only when a process starts.
  if (cudaLibraryPath) {
    env.LD_LIBRARY_PATH = [cudaLibraryPath, env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  }
  return fork(script, {
    env,
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
}

/** An error loses its class between processes, so it travels as plain data. */
export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return { message: error.message };
  if (error instanceof Error) return { message: error.message, stack: error.stack };
  return { message: String(error), stack: '' };
}

export function fromFailure({ message, stack }: Failure): Error {
  return stack === undefined
    ? new UserError(message)
    : Object.assign(new Error(message), { stack });
}
