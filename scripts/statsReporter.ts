import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

/** Mocha's usual report, plus its totals as JSON in the file that the `output` option names. */
class StatsReporter extends Mocha.reporters.Spec {
  constructor(runner: Mocha.Runner, options: Mocha.MochaOptions) {
    super(runner, options);
    const { output } = options.reporterOptions as { output: string };
    runner.once('end', () => writeFileSync(output, JSON.stringify(runner.stats)));
  }
}

// Mocha takes the module itself for the reporter.
module.exports = StatsReporter;
