import { sum } from 'es-toolkit';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import { EnginePool } from '../../src/engine/pool';
import { duration, median, milliseconds, ON_CPU, peakMegabytes } from './measure';
import type { Row, Setup } from './measure';
import { timePages } from './throughput';

const FOLDER = 'out/bench/datasets';
const ROW_LENGTH = 2000;
const ROWS = 500;
const TARGET_MEMORY_GROWTH = 1.2;
const TARGET_RATE = 0.9;

export async function* measureDatasets(setup: Setup): AsyncGenerator<Row> {
  const [few, many] = [ROWS, 10 * ROWS].map((count) => {
    const text = setup.corpus.characters(count * ROW_LENGTH);
    return Array.from({ length: count }, (_, i) =>
      text.slice(i * ROW_LENGTH, (i + 1) * ROW_LENGTH),
    );
  });
  const rounds = [];
  while (rounds.length < (setup.quick ? 1 : 3)) {
    rounds.push({
      small: await clean(few, setup),
      large: await clean(many, setup),
      bulk: await timeBulk(many, setup),
    });
  }

  const small = median(rounds.map((round) => round.small.memory));
  const large = median(rounds.map((round) => round.large.memory));
  yield {
    measure: `Peak memory of clean, all processes, ${few.length} to ${many.length} rows`,
    result: small
      ? `${(large / small).toFixed(2)} times (${small.toFixed(0)} to ${large.toFixed(0)} MB)`
      : 'measured on Linux only',
    target: `at most ${TARGET_MEMORY_GROWTH} times`,
    met: small ? large / small <= TARGET_MEMORY_GROWTH : undefined,
  };
  const rate = median(rounds.map((round) => round.bulk / round.large.time));
  const time = median(rounds.map((round) => round.large.time));
  yield {
    measure: `Rate of clean on ${many.length} rows, against the same texts scanned in memory`,
    result: `${(100 * rate).toFixed(0)}% (${duration(time)}, ${Math.round((many.length * ROW_LENGTH) / time)} thousand characters/s)`,
    target: `${100 * TARGET_RATE}%`,
    met: rate >= TARGET_RATE,
  };
}

/** Runs the real command, from its start to its published output. */
async function clean(
  texts: string[],
  { threads, method }: Setup,
): Promise<{ time: number; memory: number }> {
  const [input, output] = [`${FOLDER}/rows.jsonl`, `${FOLDER}/cleaned.jsonl`];
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(input, texts.map((text, id) => `${JSON.stringify({ id, text })}\n`).join(''));
  const flags = ['--device', 'cpu', '--threads', String(threads), '--method', method];
  const peaks = new Map<number, number>();
  const time = await milliseconds(async () => {
    const child = spawn(process.execPath, ['dist/cli.js', 'clean', input, '-o', output, ...flags]);
    const watch = setInterval(() => {
      for (const pid of withChildren(child.pid!))
        peaks.set(pid, peakMegabytes(pid) ?? peaks.get(pid) ?? 0);
    }, 100);
    const [errors] = await Promise.all([readAll(child.stderr), once(child, 'exit')]);
    clearInterval(watch);
    if (child.exitCode !== 0) throw new Error(errors);
  });
  return { time, memory: sum([...peaks.values()]) };
}

/** Like the command, it pays for starting its engines. */
async function timeBulk(pages: string[], setup: Setup): Promise<number> {
  const pool = new EnginePool(setup.threads, { ...ON_CPU, threads: 1 });
  return timePages(pool, { ...setup, corpus: { ...setup.corpus, pages } }).finally(() =>
    pool.dispose(),
  );
}

function withChildren(pid: number): number[] {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [pid, ...children.map(Number)];
  } catch {
    return [];
  }
}
