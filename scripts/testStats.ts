import { writeFileSync } from 'node:fs';
import type { Runnable, Runner } from 'mocha';

/**
 * Writes a run's totals as JSON, with a line for each failed or retried test, for `npm test` to
 * print last.
 */
export function writeStatsAtEnd(runner: Runner, path: string): void {
  const faults: string[] = [];
  const note = (heading: string) => (test: Runnable, error: unknown) => {
    const cause = String(error).replace(/\s+/g, ' ').slice(0, 300);
    faults.push(`${heading}: ${test.fullTitle()}: ${cause}`);
  };
  runner.on('fail', note('Failed'));
  runner.on('retry', note('Tried again'));
  runner.once('end', () => writeFileSync(path, JSON.stringify({ ...runner.stats, faults })));
}
