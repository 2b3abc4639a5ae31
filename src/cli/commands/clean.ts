import { type Command, Option } from 'commander';
import { clean } from '../../corpus/clean';
import { finishReplacing } from '../../formats/folder/staging';
import { isDataset } from '../../formats/format';
import { resolveInput } from '../../formats/input';
import { resolveOutput } from '../../formats/output';
import { PROSE_FORMATS, type ProseFormat } from '../../text/span';
import { scoringOf } from '../options/engineOptions';
import { addRowOptions, deciderFor, type RowFlags } from '../options/rowOptions';
import { numberUpTo } from '../options/values';
import { describeDuration, withRowProgress } from '../output/progress';
import { printDiagnostic } from '../output/terminal';

interface CleanFlags extends RowFlags {
  output?: string;
  write?: boolean;
  to?: ProseFormat;
  force?: boolean;
  dropAbove?: number;
  log?: string;
}

export function registerClean(program: Command): void {
  const command = program
    .command('clean')
    .summary('print a document or a dataset without its noise')
    .description(
      'Prints a document or a dataset without its noise. Every other byte stays as it is. ' +
        'HTML is converted instead. ' +
        'If a run over a dataset is cut off, the same command resumes it.',
    )
    .argument('<path>', 'a document, a dataset, a folder, or - for standard input')
    .option('-o, --output <path>', 'write to this file or folder instead')
    .addOption(new Option('--write', 'replace the input in place').conflicts('output'))
    .addOption(
      new Option('--to <format>', 'what HTML is converted to (default: markdown)').choices(
        PROSE_FORMATS,
      ),
    )
    .option('--force', 'replace a file even if nothing would be left of it')
    .option(
      '--drop-above <fraction>',
      'drop the rows whose noiseFraction is over this',
      numberUpTo(1),
    )
    .option('--log <file>', 'record what is removed, for winnow restore');
  addRowOptions(command).action(run);
}

async function run(path: string, flags: CleanFlags): Promise<void> {
  const input = await resolveInput(path, flags);
  const output = await resolveOutput(input, flags);
  if (await finishReplacing(output)) {
    return printDiagnostic(`An earlier run had scored all of ${path}. Its files are now in place.`);
  }
  const cleaning = { ...flags, ...scoringOf(flags), decider: await deciderFor(input, flags) };
  const showsBar = isDataset(input) && (output.target !== undefined || !process.stdout.isTTY);
  const counts = await withRowProgress(showsBar ? 'Cleaning' : undefined, (onRow) =>
    clean(output, { ...cleaning, onRow, onNotice: printDiagnostic }),
  );
  if (isDataset(input))
    printDiagnostic(`${counts.toString()}, in ${describeDuration(performance.now())}.`);
}
