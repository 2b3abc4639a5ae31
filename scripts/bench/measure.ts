import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { EngineClient, type EngineOptions } from '../../src/engine/client';
import type { GpuDevice } from '../../src/runtime/devices/devices';
import type { AnalysisRequest } from '../../src/scoring/analysis';
import type { Method } from '../../src/scoring/methods';
import type { Corpus } from './corpus';

export interface Setup {
  corpus: Corpus;
  threads: number;
  method: Method;
  quick?: boolean;
  device?: GpuDevice;
}

export interface Row {
  measure: string;
  result: string;
  target?: string;
  met?: boolean;
}

export type Measure = (setup: Setup) => AsyncIterable<Row> | Iterable<Row>;

export const ON_CPU: EngineOptions = { script: 'dist/engine.js', device: 'cpu' };

export function requestFor(text: string, { method }: Setup): AnalysisRequest {
  return { text, format: 'text', method };
}

/** A new engine that has compiled its code, on text that shares no sentence with what is measured. */
export async function withWarmEngine<T>(
  setup: Setup,
  use: (engine: EngineClient) => Promise<T>,
  options = ON_CPU,
): Promise<T> {
  const engine = new EngineClient({ ...options, threads: setup.threads });
  try {
    await engine.analyze(requestFor(setup.corpus.warmUp, setup));
    return await use(engine);
  } finally {
    engine.dispose();
  }
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

/** Known only on Linux, and only while the process lives. */
export function peakMegabytes(pid: number): number | undefined {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return (Number(/VmHWM:\s*(\d+)/.exec(status)![1]) * 1024) / 1e6;
  } catch {
    return undefined;
  }
}

/** Returns a function that runs a script in plain Node, so that tsx adds nothing to its time. */
export function compileProcess<Input, Output>(
  source: string,
  outfile: string,
): (input: Input) => Output {
  buildSync({
    entryPoints: [source],
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
  });
  return (input) =>
    JSON.parse(
      execFileSync(process.execPath, [outfile], {
        input: JSON.stringify(input),
        encoding: 'utf8',
        env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
      }),
    ) as Output;
}
