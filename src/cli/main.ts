import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { fileError } from '../fileError';
import { UserError } from '../userError';
import { registerClean } from './clean';
import { registerDoctor } from './doctor';
import { registerEval } from './eval';
import { registerExport } from './export';
import { registerFit } from './fit';
import { registerInject } from './inject';
import { addProjectOptions } from './projectOptions';
import { registerRestore } from './restore';
import { registerScan } from './scan';
import { registerSummarize } from './summarize';
import { EXIT_ERROR, printDiagnostic } from './terminal';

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
  if (['scan', 'clean', 'export', 'summarize'].includes(command.name())) addProjectOptions(command);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A closed pipe only means that the reader, such as `head`, has seen enough.
  if (error.code !== 'EPIPE') fail(fileError('Cannot write to standard output', error));
  process.exit();
});
process.stderr.on('error', () => undefined);

program.parseAsync().catch(fail);

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (error instanceof UserError) printDiagnostic(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = EXIT_ERROR;
}
