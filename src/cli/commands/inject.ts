import { type Command, Option } from 'commander';
import { saveFile } from '../../base/atomicWrite';
import { rewriteTexts } from '../../corpus/rewrite';
import { type Input, isDataset } from '../../formats/format';
import { readTextRows, resolveInput } from '../../formats/input';
import { refuseToOverwrite, resolveOutput } from '../../formats/output';
import type { TextRow } from '../../formats/row';
import { injectNoise, type Noisy } from '../../research/injection/inject';
import { NOISE_KINDS, type NoiseKind } from '../../research/injection/noisePools';
import { readPool } from '../../research/injection/readPool';
import { Random } from '../../research/random';
import { codePointOffsets } from '../../text/codePoints';
import { addAsrOptions, type AsrFlags, refuseAsrFlags } from '../options/asrOptions';
import { formatOption, type OutputFormat } from '../options/engineOptions';
import { addInputOptions, type InputFlags } from '../options/inputOptions';
import { parseAmount, parseWholeNumber } from '../options/values';
import { printDiagnostic } from '../output/terminal';
import { injectSpeechNoise } from './asrInject';

interface InjectFlags extends InputFlags, AsrFlags {
  kind: NoiseKind | 'asr';
  amount: number;
  seed: number;
  pool?: string[];
  output?: string;
  format: OutputFormat;
}

type AddNoise = (row: TextRow) => Noisy;

export function registerInject(program: Command): void {
  const command = program
    .command('inject')
    .description('add noise to a document or a dataset')
    .argument('<path>', 'a file, a folder, a dataset, or - for standard input')
    .addOption(
      new Option('--kind <name>', 'the kind of noise')
        .choices([...NOISE_KINDS, 'asr'])
        .makeOptionMandatory(),
    )
    .option('--amount <share>', 'noise tokens over all tokens afterwards', parseAmount, 0.5)
    .option('--seed <number>', 'the same seed gives the same noise', parseWholeNumber(0), 0)
    .option(
      '--pool <path>',
      'a file, folder or dataset to draw noise from; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option('-o, --output <path>', 'write here instead of to standard output')
    .addOption(formatOption());
  addInputOptions(addAsrOptions(command)).action(run);
}

async function run(path: string, flags: InjectFlags): Promise<void> {
  const { kind, amount, seed, encoding, field } = flags;
  if (flags.output) await refuseToOverwrite(flags.output, [path]);
  const input = await resolveInput(path, flags);
  if (kind === 'asr') return injectSpeechNoise(input, flags);
  refuseAsrFlags(flags);
  const pool = await readPool(kind, flags.pool ?? [], { encoding, field });
  let withoutRoom = 0;
  const addNoise: AddNoise = ({ text, format, index }) => {
    const noisy = injectNoise(
      text,
      { kind, amount, pool, format },
      Random.forDocument(seed, index),
    );
    if (amount > 0 && noisy.spans.length === 0) withoutRoom++;
    return noisy;
  };
  if (flags.format === 'json') await saveFile(flags.output, jsonLines(input, flags, addNoise));
  else
    await rewriteTexts(
      await resolveOutput(input, flags),
      (row) => addNoise(row).edits,
      printDiagnostic,
    );
  if (withoutRoom > 0)
    printDiagnostic(
      `Texts with no sentence to put noise beside, left as they were: ${withoutRoom}.`,
    );
}

async function* jsonLines(
  input: Input,
  flags: InjectFlags,
  addNoise: AddNoise,
): AsyncGenerator<string> {
  for await (const row of readTextRows(input, printDiagnostic)) {
    const { text, spans } = addNoise(row);
    const toCodePoints = codePointOffsets(text);
    const place = isDataset(input) ? { path: row.path, row: row.index } : {};
    const marked = spans.map(({ start, end }) => ({
      start: toCodePoints(start),
      end: toCodePoints(end),
      kind: flags.kind,
    }));
    yield `${JSON.stringify({ ...place, text, spans: marked })}\n`;
  }
}
