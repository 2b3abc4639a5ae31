import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';
import { writeStatsAtEnd } from '../../scripts/testStats';
import { resetEditor, startEditor } from './editor';

export async function run(): Promise<void> {
  // The extension host forwards arguments as they are, without filling in "%s".
  Mocha.reporters.Base.consoleLog = (...args: unknown[]) => console.log(format(...args));
  const mocha = new Mocha({
    timeout: 180_000,
    slow: 180_000,
    // A browser on a busy machine sometimes misses a key or a click. The run's end names each retry.
    retries: 1,
    grep: process.env.WINNOW_TEST_GREP,
    rootHooks: { beforeAll: startEditor, afterEach: resetEditor },
  });
  for (const name of readdirSync(__dirname).filter((file) => file.endsWith('.test.js'))) {
    mocha.addFile(join(__dirname, name));
  }
  await new Promise((resolve) => {
    const runner = mocha.run(resolve);
    writeStatsAtEnd(runner, process.env.WINNOW_RESULT_FILE!);
    // Mocha gives the causes only at the end, which a run that is stopped never reaches.
    runner.on('fail', (_, error) => console.log(String(error?.stack ?? error)));
  });
}
