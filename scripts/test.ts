import { Semaphore, sumBy } from 'es-toolkit';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { UserError } from '../src/base/errors';
import { ensureCodeServer } from './editor/codeServer';
import { runInEditor } from './editor/runInEditor';
import { runScript } from './runScript';
import { ensureSystemPackages } from './systemPackages';

const Stats = z.object({
  passes: z.int(),
  failures: z.int(),
  pending: z.int(),
  faults: z.array(z.string()),
});
const SUITES_AT_ONCE = 2;

const SUITES: Record<string, () => unknown> = {
  node: () => runMocha('node', []),
  editor: () => runInEditor('index'),
  /** Needs the packages of models/requirements-dev.txt, and downloads flan-t5-small. */
  python: () =>
    runMocha('python', [
      '--no-config',
      '--require=tsx/cjs',
      '--timeout=900000',
      'test/python/*.test.ts',
    ]),
  /** Installs the VSIX in code-server, so it needs Chromium even with a display. */
  package: () => {
    // Install it here, or the child process and the editor suite could both do so at once.
    ensureCodeServer();
    return runMocha('package', [
      '--no-config',
      '--require=tsx/cjs',
      '--timeout=300000',
      'test/package/*.test.ts',
    ]);
  },
  /** Needs the data and the cases in ../shared, and counts as one test. */
  accuracy: () => runAccuracyCheck(),
};
const DEFAULT_SUITES = ['node', 'editor'];
const BROWSERLESS = ['python', 'accuracy'];

/** Its report is printed when it ends, so that it does not mix with another suite's. */
async function runMocha(name: string, options: string[]): Promise<unknown> {
  const statsFile = `out/${name}-stats.json`;
  mkdirSync('out', { recursive: true });
  rmSync(statsFile, { force: true });
  console.error(`Running the ${name} suite.`);
  const mocha = [require.resolve('mocha/bin/mocha.js'), '--reporter=./scripts/statsReporter.ts'];
  const args = [...mocha, `--reporter-option=output=${statsFile}`, ...options];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  console.log(await text(child.stdout));
  return JSON.parse(readFileSync(statsFile, 'utf8')) as unknown;
}

async function runAccuracyCheck(): Promise<z.infer<typeof Stats>> {
  console.error('Running the accuracy suite.');
  const args = ['--require=tsx/cjs', 'scripts/accuracy.ts', '../shared/data', '../shared/cases'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [report] = await Promise.all([text(child.stdout), once(child, 'close')]);
  console.log(report);
  const passes = Number(child.exitCode === 0);
  return {
    passes,
    failures: 1 - passes,
    pending: 0,
    faults: passes ? [] : ['Failed: the accuracy check'],
  };
}

/** A suite that could not run, or ran nothing, counts as a failure. */
async function runSuite(name: string): Promise<z.infer<typeof Stats>> {
  try {
    if (!(name in SUITES)) throw new UserError('There is no such suite.');
    const stats = Stats.parse(await SUITES[name]());
    if (stats.passes + stats.failures === 0) throw new UserError('It found no test.');
    return stats;
  } catch (error) {
    console.error(
      `The ${name} suite did not run.`,
      error instanceof UserError ? error.message : error,
    );
    return {
      passes: 0,
      failures: 1,
      pending: 0,
      faults: [`Failed: the ${name} suite: ${String(error)}`],
    };
  }
}

runScript(async () => {
  const asked = process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_SUITES;
  const needsBrowser = (name: string): boolean => name in SUITES && !BROWSERLESS.includes(name);
  if (asked.some(needsBrowser)) ensureSystemPackages();
  const turns = new Semaphore(SUITES_AT_ONCE);
  const results = await Promise.all(
    asked.map(async (name) => {
      await turns.acquire();
      return runSuite(name).finally(() => turns.release());
    }),
  );
  const total = (key: 'passes' | 'failures' | 'pending'): number =>
    sumBy(results, (stats) => stats[key]);
  for (const fault of results.flatMap(({ faults }) => faults)) console.log(fault);
  const skipped = total('pending') > 0 ? `, ${total('pending')} skipped` : '';
  console.log(`${total('passes')} passed, ${total('failures')} failed${skipped}`);
  process.exitCode = total('failures') > 0 ? 1 : 0;
});
