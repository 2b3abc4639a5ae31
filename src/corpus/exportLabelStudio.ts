import { readFile } from 'node:fs/promises';
import { saveFile } from '../base/atomicWrite';
import { isStandardOutput } from '../base/files';
import { LABEL_STUDIO_XML, labelStudioTasks } from '../formats/exports/labelStudio';
import type { Input } from '../formats/format';
import { JSON_ROWS } from '../formats/rows/jsonl';
import { scanForOneOutput, prepareTarget } from './exportOutput';
import { checkOutputs } from './paths';
import type { Scanning } from './scan';

/** `xml` is where the labelling interface goes: beside the output when absent. */
export async function exportLabelStudio(
  inputs: readonly Input[],
  paths: { output?: string; xml?: string },
  scanning: Scanning,
): Promise<void> {
  const output = isStandardOutput(paths.output) ? undefined : paths.output;
  const xml = paths.xml ?? (output && `${output.replace(/\.json(\.gz|\.zstd?)?$/i, '')}.xml`);
  await checkOutputs(inputs, [output, xml], scanning.settingsFiles);
  if (output) await prepareTarget(output, JSON_ROWS);
  await saveFile(output, labelStudioTasks(scanForOneOutput(inputs, scanning)));
  const present = xml && (await readFile(xml, 'utf8').catch(() => undefined));
  if (!paths.xml && present !== undefined && present !== LABEL_STUDIO_XML) {
    return scanning.onNotice?.(
      `${xml} holds something else, and was left as it is. Give --xml FILE for the project's labelling interface.`,
    );
  }
  if (xml) await saveFile(xml, LABEL_STUDIO_XML);
  scanning.onNotice?.(
    xml
      ? `The project's labelling interface is in ${xml}.`
      : "Give --xml FILE for the project's labelling interface.",
  );
}
