import { Command, CommanderError } from 'commander';
import type { ChildProcess } from 'node:child_process';
import { description, version } from '../../package.json';
import { UserError } from '../base/errors';
import { fileError } from '../base/files';
import { keepAsSpare } from '../base/fork';
import { tuneV8 } from '../base/tuneV8';
import { registerClean } from './commands/clean';
import { registerDoctor } from './commands/doctor';
import { registerEval } from './commands/eval';
import { registerExport } from './commands/export';
import { registerFit } from './commands/fit';
import { registerInject } from './commands/inject';
import { registerRestore } from './commands/restore';
import { registerScan } from './commands/scan';
import { registerSummarize } from './commands/summarize';
import { addProjectOptions } from './options/projectOptions';
import { EXIT_ERROR, printDiagnostic } from './output/terminal';

const LONG_RUN_MILLISECONDS = 400;

/**
 * Runs the command. `engine` is a process that `launch.ts` started early, for the first pool to
 * use.
 */
export function run(engine?: { script: string; child: ChildProcess }): void {
  if (engine) keepAsSpare(engine.script, engine.child);
  setTimeout(tuneV8, LONG_RUN_MILLISECONDS).unref();
  const program = new Command('winnow')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (message) => printDiagnostic(message.replace(/^error: /, '').trim()),
    });

  registerScan(program);
  registerClean(program);
  registerRestore(program);
  registerExport(program);
  registerFit(program);
  registerInject(program);
  registerSummarize(program);
  registerEval(program);
  registerDoctor(program);
  for (const command of program.commands) {
    if (['scan', 'clean', 'export', 'summarize'].includes(command.name()))
      addProjectOptions(command);
  }

  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A closed pipe only means that the reader, such as `head`, has seen enough.
    if (error.code !== 'EPIPE') fail(fileError('Cannot write to standard output', error));
    process.exit();
  });
  // Without a listener, exceeding the file size limit kills the process instead of failing the
  // write.
  process.on('SIGXFSZ', () => undefined);
  process.stderr.on('error', () => undefined);

  program.parseAsync().catch(fail);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (error instanceof UserError) printDiagnostic(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = EXIT_ERROR;
}
