import { type Command, InvalidArgumentError, Option } from 'commander';
import { isStandardOutput } from '../../base/files';
import { exportDolma } from '../../corpus/exportDolma';
import { exportLabelStudio } from '../../corpus/exportLabelStudio';
import { addRowOptions, inputsOf, type RowFlags, scanningOf } from '../options/rowOptions';
import { withRowProgress } from '../output/progress';

interface ExportFlags extends RowFlags {
  format: 'dolma' | 'label-studio';
  output?: string;
  name: string;
  xml?: string;
}

export function registerExport(program: Command): void {
  const command = program
    .command('export')
    .summary('write the noise as span annotations')
    .description(
      'Prints the noise as Dolma attributes or Label Studio predictions. ' +
        "For a Dolma set, the attributes go into the set's attributes folder.",
    )
    .argument('<path...>', 'documents, datasets, folders, Dolma sets, or - for standard input')
    .addOption(
      new Option('--format <name>', 'what to write')
        .choices(['dolma', 'label-studio'])
        .makeOptionMandatory(),
    )
    .option('-o, --output <path>', 'write to this file instead, or folder for a Dolma set')
    .option('--name <experiment>', 'what Dolma calls these attributes', parseName, 'winnow')
    .option('--xml <file>', "where Label Studio's interface goes (default: beside the output)");
  addRowOptions(command).action(run);
}

async function run(paths: string[], flags: ExportFlags): Promise<void> {
  // Dolma's offsets must refer to a file's own text, so leave out the files that would be
  // converted.
  const editing = flags.format === 'dolma' ? 'a copy' : undefined;
  const inputs = await inputsOf(paths, { ...flags, editing });
  const scanning = await scanningOf(inputs, flags);
  const write = flags.format === 'dolma' ? exportDolma : exportLabelStudio;
  const showsBar = !(isStandardOutput(flags.output) && process.stdout.isTTY);
  await withRowProgress(showsBar ? 'Exporting' : undefined, (listener) =>
    write(inputs, flags, { ...scanning, ...listener }),
  );
}

function parseName(value: string): string {
  if (/^[a-z\d]+([_-][a-z\d]+)*$/i.test(value)) return value;
  throw new InvalidArgumentError('Use letters and digits, with single hyphens or underscores.');
}
