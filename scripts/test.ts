import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../src/userError';
import { runInEditor } from './editor/runInEditor';
import { runScript } from './runScript';

const Stats = z.object({ passes: z.int(), failures: z.int(), pending: z.int() });
const STATS_FILE = 'out/mocha-stats.json';

const SUITES: Record<string, () => unknown> = {
  node: () => runMocha([]),
  editor: () => runInEditor('index'),
  /** Needs the packages of models/requirements-dev.txt, and downloads flan-t5-small. */
  python: () =>
    runMocha(['--no-config', '--require=tsx/cjs', '--timeout=900000', 'test/python/*.test.ts']),
};
const DEFAULT_SUITES = ['node', 'editor'];

function runMocha(options: string[]): unknown {
  mkdirSync('out', { recursive: true });
  rmSync(STATS_FILE, { force: true });
  const mocha = [require.resolve('mocha/bin/mocha.js'), '--reporter=./scripts/statsReporter.ts'];
  spawnSync(process.execPath, [...mocha, `--reporter-option=output=${STATS_FILE}`, ...options], {
    stdio: 'inherit',
  });
  return JSON.parse(readFileSync(STATS_FILE, 'utf8')) as unknown;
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
    return { passes: 0, failures: 1, pending: 0 };
  }
}

runScript(async () => {
  const asked = process.argv.slice(2);
  const total = { passes: 0, failures: 0, pending: 0 };
  for (const name of asked.length > 0 ? asked : DEFAULT_SUITES) {
    const stats = await runSuite(name);
    for (const key of Stats.keyof().options) total[key] += stats[key];
  }
  const skipped = total.pending > 0 ? `, ${total.pending} skipped` : '';
  console.log(`${total.passes} passed, ${total.failures} failed${skipped}`);
  process.exitCode = total.failures > 0 ? 1 : 0;
});
