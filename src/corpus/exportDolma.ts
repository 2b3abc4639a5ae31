import { once } from 'es-toolkit';
import { makeFolderFor } from '../base/files';
import { lazySink, openFile, saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { count } from '../base/wording';
import { askedOf } from '../engine/asked';
import { runKey } from '../engine/identity';
import {
  attributesPath,
  DOLMA_FIELDS,
  dolmaAttributes,
  findDolmaSet,
} from '../formats/exports/dolma';
import { splitIntoShards, takeShare } from '../formats/folder/shards';
import { type Input, isArchive, isConverted, isFolder } from '../formats/format';
import { readSource } from '../formats/input';
import { formatOfFile } from '../formats/registry';
import { isJson, JSONL } from '../formats/rows/jsonl';
import { DONE_ENDING, DoneMark, removeMarks } from './doneMark';
import { scanForOneOutput, prepareTarget } from './exportOutput';
import { checkOutputs } from './paths';
import {
  announce,
  countRow,
  SCAN_STATUSES,
  type ScannedRow,
  type Scanning,
  settingsOf,
} from './scan';
import { type StoredTally, Tally } from './tally';
import { runTasks, type Task } from './tasks';

interface DolmaExport {
  name: string;
  output?: string;
}

/** A file of a Dolma set, and where its attributes go. */
interface Mirrored {
  input: Input;
  target: string;
}

/** For a Dolma set, the attributes go into its attributes folder, or into `output`. */
export async function exportDolma(
  given: readonly Input[],
  asked: DolmaExport,
  scanning: Scanning,
): Promise<void> {
  if (given.some((input) => isConverted(input) && !isArchive(input.asked ?? input.format))) {
    throw new UserError(
      "Dolma's offsets count in a document's own text, and HTML is converted. Give --format label-studio.",
    );
  }
  const inputs = given.map((input) => ({
    ...input,
    otherFields: [...DOLMA_FIELDS, ...input.otherFields],
  }));
  const sets = await Promise.all(inputs.map((input) => listSet(input, asked, scanning)));
  if (sets.every((set) => set !== undefined)) {
    const files = sets.flat();
    const [sources, targets] = [files.map(({ input }) => input), files.map(({ target }) => target)];
    await checkOutputs(sources, targets, scanning.settingsFiles);
    return mirror(takeShare(files, scanning.shard), asked.name, scanning);
  }

  async function* lines(): AsyncGenerator<string> {
    const row: ScannedRow[] = [];
    for await (const scanned of scanForOneOutput(inputs, scanning)) {
      row.push(scanned);
      if (!scanned.piece.hasMore) yield dolmaAttributes(row.splice(0), asked.name, scanned.input);
    }
  }
  await checkOutputs(inputs, [asked.output], scanning.settingsFiles);
  if (asked.output) await prepareTarget(asked.output, JSONL);
  await saveFile(asked.output, lines());
}

async function listSet(
  input: Input,
  { name, output }: DolmaExport,
  { onNotice }: Scanning,
): Promise<Mirrored[] | undefined> {
  const isMirrored = isFolder(input)
    ? isJson(input.asked ?? JSONL) && output !== '-'
    : isJson(formatOfFile(input.path)) && output === undefined;
  const set = isMirrored ? await findDolmaSet(input.path) : undefined;
  if (!set) return undefined;
  // Dolma needs attributes for every file of a set, so the project's excludes do not apply.
  const selected = { ...input, path: set.selected, isExcluded: undefined, editing: undefined };
  const shards = (await splitIntoShards(selected, onNotice)).filter(({ format }) => isJson(format));
  const files = shards.length > 0 ? shards : await splitIntoShards({ ...selected, asked: JSONL });
  return files.map((file) => ({
    input: file,
    target: attributesPath(set, file.path, name, output),
  }));
}

async function mirror(files: readonly Mirrored[], name: string, scanning: Scanning): Promise<void> {
  const { onNotice, onError } = scanning;
  const total = new Tally(SCAN_STATUSES);
  const scorer = once(() => runKey(scanning));
  let [doneEarlier, hasFailed] = [0, false];

  async function start({ input, target }: Mirrored): Promise<Task | undefined> {
    const decider = await scanning.deciderFor(input);
    const settings = [
      await scorer(),
      settingsOf(scanning, decider),
      input.fields,
      input.fieldFormat,
    ];
    const mark = new DoneMark<StoredTally>(target + DONE_ENDING, input.path, [target], settings);
    const earlier = await mark.read();
    if (earlier) {
      doneEarlier++;
      return void total.merge(earlier);
    }
    await makeFolderFor(target);
    await prepareTarget(target, JSONL);
    const tally = new Tally(SCAN_STATUSES);
    const sink = lazySink(() => openFile(target));
    return {
      source: readSource(input),
      ...askedOf(scanning),
      repeats: scanning.repeats,
      openDecider: () => decider,
      async write(results) {
        if (!results[0].piece.row) return;
        const row = results.map((result) => announce(input, result, scanning));
        countRow(row, [tally]);
        await sink.write(Buffer.from(dolmaAttributes(row, name, input)));
      },
      async finish(notices) {
        tally.refuseAllMalformed(input.path);
        await sink.finish();
        await sink.publish();
        await mark.write(tally);
        total.merge(tally);
        for (const notice of [...notices, `Wrote ${target}.`]) onNotice?.(notice);
      },
      close: () => sink.close(),
    };
  }

  const fail = (error: UserError): void => {
    if (!onError) throw error;
    hasFailed = true;
    onError(error);
  };
  await runTasks(files, start, { ...scanning, onError: fail });
  if (!hasFailed) await removeMarks(files.map(({ target }) => target + DONE_ENDING));
  if (doneEarlier > 0) onNotice?.(`An earlier run had finished ${count(doneEarlier, 'file')}.`);
  onNotice?.(`${total.toString()}. ${total.describeNoise()}`);
}
