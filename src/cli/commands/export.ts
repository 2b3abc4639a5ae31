import { type Command, InvalidArgumentError, Option } from 'commander';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { failAs, isStandardOutput } from '../../base/files';
import { sweepPartials } from '../../base/partialPaths';
import { scanRows } from '../../corpus/scan';
import { codecFor } from '../../formats/bytes/codec';
import { expandPath, isFolder } from '../../formats/documents/text';
import { refuseToOverwrite } from '../../formats/output';
import { tableFormatOf } from '../../formats/registry';
import { addRowOptions, type RowFlags } from '../options/rowOptions';
import { type RowProgress, withRowProgress } from '../output/progress';
import { printDiagnostic } from '../output/terminal';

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
    .argument('<path>', 'a document, a dataset, a folder, a Dolma set, or - for standard input')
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

async function run(path: string, flags: ExportFlags): Promise<void> {
  const showsBar = !(isStandardOutput(flags.output) && process.stdout.isTTY);
  await withRowProgress(showsBar ? 'Exporting' : undefined, (advance) =>
    (flags.format === 'dolma' ? exportDolma : exportLabelStudio)(path, flags, advance),
  );
}

async function exportDolma(path: string, flags: ExportFlags, advance: RowProgress): Promise<void> {
  const { attributesPath, DOLMA_FIELDS, dolmaAttributes, findDolmaSet } =
    await import('../../formats/exports/dolma');
  const { name, output } = flags;
  const codec = codecFor(flags.encoding);
  const save = async (input: string, target?: string): Promise<void> => {
    async function* lines(): AsyncGenerator<string> {
      for await (const { piece, report } of scanRows(
        [input],
        { ...flags, otherFields: DOLMA_FIELDS },
        { advance },
      )) {
        yield dolmaAttributes(piece, report, name, codec);
      }
    }
    if (target) await prepareTarget(target, input);
    await saveFile(target, lines());
  };

  const isMirrored = (await isFolder(path))
    ? (flags.inputFormat ?? 'jsonl') === 'jsonl' && output !== '-'
    : tableFormatOf(path) === 'jsonl' && output === undefined;
  const set = isMirrored ? await findDolmaSet(path) : undefined;
  if (!set) return save(path, output);
  // Dolma needs attributes for every file of a set, so the project's excludes do not apply.
  for (const file of await expandPath(set.selected, { inputFormat: 'jsonl' })) {
    const target = attributesPath(set, file, name, output);
    await mkdir(dirname(target), { recursive: true }).catch(failAs(`Cannot write ${target}`));
    await save(file, target);
    printDiagnostic(`Wrote ${target}.`);
  }
}

async function exportLabelStudio(
  path: string,
  flags: ExportFlags,
  advance: RowProgress,
): Promise<void> {
  const { LABEL_STUDIO_XML, labelStudioTasks } = await import('../../formats/exports/labelStudio');
  const output = isStandardOutput(flags.output) ? undefined : flags.output;
  const xml = flags.xml ?? (output && `${output.replace(/\.json(\.gz)?$/i, '')}.xml`);
  if (output) await prepareTarget(output, path);
  if (xml) await refuseToOverwrite(xml, [path, output]);
  await saveFile(output, labelStudioTasks(scanRows([path], flags, { advance })));
  if (xml) await saveFile(xml, LABEL_STUDIO_XML);
  printDiagnostic(
    xml
      ? `The project's labelling interface is in ${xml}.`
      : "Give --xml FILE for the project's labelling interface.",
  );
}

async function prepareTarget(target: string, input: string): Promise<void> {
  await refuseToOverwrite(target, [input]);
  await sweepPartials(target);
}

function parseName(value: string): string {
  if (/^[a-z\d]+([_-][a-z\d]+)*$/i.test(value)) return value;
  throw new InvalidArgumentError('Use letters and digits, with single hyphens or underscores.');
}
