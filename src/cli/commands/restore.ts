import { type Command, Option } from 'commander';
import { statOf } from '../../base/files';
import { resolveInput } from '../../formats/input';
import { refuseToOverwrite, resolveOutput } from '../../formats/output';
import { formatOfFile } from '../../formats/registry';
import { printError } from '../output/terminal';

interface RestoreFlags {
  log: string;
  output?: string;
  write?: boolean;
}

export function registerRestore(program: Command): void {
  program
    .command('restore')
    .summary('undo a logged clean')
    .description('Prints the original of a cleaned copy, from the log of clean --log.')
    .argument('<path>', 'the cleaned file or folder, or - for standard input')
    .requiredOption('--log <path>', "the log of removals, or a folder of shards' logs")
    .option('-o, --output <path>', 'write to this file or folder instead')
    .addOption(new Option('--write', 'replace the cleaned copy in place').conflicts('output'))
    .action(run);
}

async function run(path: string, flags: RestoreFlags): Promise<void> {
  if ((await statOf(flags.log))?.isDirectory()) {
    const { restoreShards } = await import('../../corpus/removals/restoreShards');
    return restoreShards(path, flags, printError);
  }
  // A page that was cleaned as plain text gets its bytes back like any other file.
  const inputFormat = formatOfFile(path).isConverted && 'text';
  const output = await resolveOutput(await resolveInput(path, { inputFormat }), flags);
  if (flags.output) await refuseToOverwrite(flags.output, [flags.log]);
  const { openRemovalLog } = await import('../../corpus/removals/log');
  const { restore } = await import('../../corpus/removals/restore');
  await restore(output, await openRemovalLog(flags.log));
}
