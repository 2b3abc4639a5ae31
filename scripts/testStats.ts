import { writeFileSync } from 'node:fs';
import type { Runner } from 'mocha';

/** Writes a run's totals as JSON, with a line for each failed test, for `npm test` to print last. */
export function writeStatsAtEnd(runner: Runner, path: string): void {
  const faults: string[] = [];
  runner.on('fail', (test, error) => {
    const cause = String(error).replace(/\s+/g, ' ').slice(0, 300);
    faults.push(`Failed: ${test.fullTitle()}: ${cause}`);
  });
  runner.once('end', () => writeFileSync(path, JSON.stringify({ ...runner.stats, faults })));
}
