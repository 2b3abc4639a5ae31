import { type Command, Option } from 'commander';
import { onUserError, UserError } from '../../base/errors';
import { printError } from '../output/terminal';

interface RestoreFlags {
  log?: string;
  output?: string;
  write?: boolean;
}

export function registerRestore(program: Command): void {
  program
    .command('restore')
    .summary('undo a clean')
    .description(
      'Prints the original of what was last cleaned in place, or of a copy that was made with --log.',
    )
    .argument('<path...>', 'the cleaned files or folders, or - for standard input')
    .option(
      '--log <path>',
      "the log of removals, or a folder of shards' logs (default: Winnow's own)",
    )
    .option('-o, --output <path>', 'write to this file or folder instead')
    .addOption(new Option('--write', 'replace the cleaned copy in place').conflicts('output'))
    .action(run);
}

async function run(paths: string[], flags: RestoreFlags): Promise<void> {
  if (paths.length > 1 && (!flags.write || flags.log))
    throw new UserError('Several paths are restored only with --write, and without --log.');
  const { restorePath } = await import('../../corpus/removals/restorePath');
  for (const path of paths)
    await restorePath(path, flags, printError).catch(onUserError(printError));
}
