import { type Command, Option } from 'commander';
import { basename, extname, resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { STANDARD_INPUT } from '../../base/files';
import {
  describeFit,
  fitProfileFile,
  nameProfile,
  refuseUnfitTarget,
} from '../../engine/fitProfileFile';
import { DEFAULT_PROFILE, type FitRequest, SHIPPED_PROFILES } from '../../engine/protocol';
import { readTexts } from '../../formats/input';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { DEFAULT_MAX_CHARACTERS, sampleStream } from '../../scoring/fitting/textSample';
import { type Method, METHODS } from '../../scoring/methods';
import { addEncoderOptions, type EngineFlags, engineOptions } from '../options/engineOptions';
import { addInputOptions, type InputFlags } from '../options/inputOptions';
import { listOf, wholeNumber } from '../options/values';
import { withProgressBar } from '../output/progress';
import { printDiagnostic } from '../output/terminal';

interface FitFlags extends EngineFlags, InputFlags {
  output: string;
  background?: string;
  methods?: Method[];
  maxCharacters: number;
}

/** Below `least` there are too few sentences to fit. `most` needs about 2 GB of memory. */
const SAMPLE_SIZES = { least: 50_000, most: 30_000_000 };
/** Accepts any notation for a number, such as 1e6. */
const ANY_NOTATION = /\d/;

export function registerFit(program: Command): void {
  const command = program
    .command('fit')
    .summary('fit a profile on your own clean text')
    .description(
      'Fits a profile on clean text, and sets its thresholds on a part that is held out.',
    )
    .argument('<clean...>', 'files, folders or datasets, or - for standard input')
    .requiredOption('-o, --output <file>', 'where to write the profile, or - for standard output')
    .option(
      '--background <name|path>',
      `${SHIPPED_PROFILES.join(', ')}, a file, folder or dataset, or a .json profile to take it from ` +
        `(default: ${DEFAULT_PROFILE}, or none with --encoder)`,
    )
    .option(
      '--methods <list>',
      `only these, joined by commas: ${METHODS.join(', ')}`,
      listOf(METHODS, 'methods'),
    )
    .addOption(
      new Option(
        '--max-characters <count>',
        'how much is drawn from the clean text, and from the background',
      )
        .argParser(wholeNumber(SAMPLE_SIZES.least, SAMPLE_SIZES.most, ANY_NOTATION))
        .default(DEFAULT_MAX_CHARACTERS),
    );
  addInputOptions(addEncoderOptions(command)).action(run);
}

async function run(paths: string[], flags: FitFlags): Promise<void> {
  const { output, methods, maxCharacters } = flags;
  if ([...paths, flags.background].filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UserError('Standard input (-) can be read only once.');
  }
  await refuseUnfitTarget(output);
  const request: FitRequest = {
    name: nameProfile(output),
    clean: await readSample(paths, flags),
    background: await readBackground(flags),
    methods,
    maxCharacters,
  };
  const summary = await withProgressBar('Fitting', (onProgress) =>
    fitProfileFile(output, request, engineOptions(flags), { onProgress }),
  );
  summary.notices.forEach(printDiagnostic);
  printDiagnostic(`Wrote ${output}. ${describeFit(summary)}`);
}

async function readBackground(flags: FitFlags): Promise<FitRequest['background']> {
  const { background } = flags;
  if (background === undefined || SHIPPED_PROFILES.includes(background)) return background;
  if (extname(background).toLowerCase() === '.json' && !flags.inputFormat) return background;
  return { name: basename(resolve(background)), documents: await readSample([background], flags) };
}

function readSample(paths: string[], flags: FitFlags): Promise<SourceText[]> {
  const texts = readTexts(paths, { ...flags, onMalformed: printDiagnostic });
  return sampleStream(texts, flags.maxCharacters);
}
