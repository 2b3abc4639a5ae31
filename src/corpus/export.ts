import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { failAs, isStandardOutput } from '../base/files';
import { sweepPartials } from '../base/partialPaths';
import {
  attributesPath,
  DOLMA_FIELDS,
  dolmaAttributes,
  findDolmaSet,
} from '../formats/exports/dolma';
import { LABEL_STUDIO_XML, labelStudioTasks } from '../formats/exports/labelStudio';
import { type Input, isConverted, isFolder } from '../formats/format';
import { splitIntoTables } from '../formats/input';
import { refuseToOverwrite } from '../formats/output';
import { formatOfFile } from '../formats/registry';
import { JSONL } from '../formats/rows/jsonl';
import { scan, type Scanning } from './scan';

/** For a Dolma set, the attributes go into its attributes folder, or into `output`. */
export async function exportDolma(
  input: Input,
  { name, output }: { name: string; output?: string },
  scanning: Scanning,
): Promise<void> {
  if (isConverted(input)) {
    throw new UserError(
      "Dolma's offsets count in a document's own text, and HTML is converted. Give --format label-studio.",
    );
  }
  const save = async (file: Input, target?: string): Promise<void> => {
    async function* lines(): AsyncGenerator<string> {
      for await (const { piece, report } of scan(
        [{ ...file, otherFields: DOLMA_FIELDS }],
        scanning,
      )) {
        yield dolmaAttributes(piece, report, name, file.codec);
      }
    }
    if (target) await prepareTarget(target, file);
    await saveFile(target, lines());
  };

  const isMirrored = isFolder(input)
    ? (input.asked ?? JSONL) === JSONL && output !== '-'
    : formatOfFile(input.path) === JSONL && output === undefined;
  const set = isMirrored ? await findDolmaSet(input.path) : undefined;
  if (!set) return save(input, output);
  // Dolma needs attributes for every file of a set, so the project's excludes do not apply.
  const selected = { ...input, path: set.selected, asked: JSONL, isExcluded: undefined };
  for (const file of await splitIntoTables(selected)) {
    const target = attributesPath(set, file.path, name, output);
    await mkdir(dirname(target), { recursive: true }).catch(failAs(`Cannot write ${target}`));
    await save(file, target);
    scanning.onNotice?.(`Wrote ${target}.`);
  }
}

/** `xml` is where the labelling interface goes: beside the output when absent. */
export async function exportLabelStudio(
  input: Input,
  paths: { output?: string; xml?: string },
  scanning: Scanning,
): Promise<void> {
  const output = isStandardOutput(paths.output) ? undefined : paths.output;
  const xml = paths.xml ?? (output && `${output.replace(/\.json(\.gz)?$/i, '')}.xml`);
  if (output) await prepareTarget(output, input);
  if (xml) await refuseToOverwrite(xml, [input.path, output]);
  await saveFile(output, labelStudioTasks(scan([input], scanning)));
  if (xml) await saveFile(xml, LABEL_STUDIO_XML);
  scanning.onNotice?.(
    xml
      ? `The project's labelling interface is in ${xml}.`
      : "Give --xml FILE for the project's labelling interface.",
  );
}

async function prepareTarget(target: string, input: Input): Promise<void> {
  await refuseToOverwrite(target, [input.path]);
  await sweepPartials(target);
}
