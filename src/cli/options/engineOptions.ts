import { type Command, Option } from 'commander';
import { join } from 'node:path';
import { cacheFolder } from '../../base/cacheFolder';
import { askedOf, requireRoles } from '../../engine/asked';
import type { EngineOptions } from '../../engine/client';
import type { Scoring } from '../../engine/identity';
import { DEFAULT_PROFILE, SHIPPED_PROFILES } from '../../engine/protocol';
import { DEVICES, type DeviceSetting } from '../../runtime/devices/devices';
import { encoderRequest } from '../../runtime/encoder/encoderFiles';
import { DEFAULT_PRESET, type Kind, KINDS, PRESETS, type Threshold } from '../../scoring/analysis';
import { DEFAULT_METHOD, type Method, METHODS } from '../../scoring/methods';
import { printDiagnostic } from '../output/terminal';
import { listOf, numberUpTo, wholeNumber } from './values';

export interface EngineFlags {
  profile: string;
  tuning?: string;
  /** A hub id is replaced by its folder before the command's action runs. */
  encoder?: string;
  device: DeviceSetting;
  threads?: number;
  cudaLibraryPath?: string;
  download?: boolean;
  verbose?: boolean;
}

export interface AnalysisFlags extends EngineFlags {
  method: Method;
  threshold: Threshold;
  kinds?: Kind[];
  tidy?: boolean;
  bodyOnly?: boolean;
}

export function addEngineOptions(command: Command): Command {
  command.option(
    '--profile <name|path>',
    `${SHIPPED_PROFILES.join(', ')}, or a file from winnow fit`,
    DEFAULT_PROFILE,
  );
  return addEncoderOptions(command);
}

/** The engine's options without `--profile`, for a command that scores nothing. */
export function addEncoderOptions(command: Command): Command {
  return command
    .option(
      '--encoder <id|folder>',
      'an ONNX encoder from the hub or a folder (default: the bundled one)',
    )
    .hook('preAction', obtainEncoder)
    .addOption(
      new Option('--device <name>', 'where the encoder runs').choices(DEVICES).default('auto'),
    )
    .option(
      '--threads <count>',
      'how many cores to use (default: all, or 4 for one document)',
      wholeNumber(1, 999, /^[1-9]\d*$/),
    )
    .addOption(
      new Option('--cuda-library-path <folders>', 'where your CUDA libraries are').env(
        'WINNOW_CUDA_LIBRARY_PATH',
      ),
    )
    .option('--download', 'download a model that is not here yet, without asking')
    .option('--verbose', "print the engine's log on standard error");
}

/** Adds the options that decide what is flagged, and the engine's. */
export function addAnalysisOptions(command: Command): Command {
  command
    .addOption(
      new Option('--method <name>', 'how sentences are scored')
        .choices(METHODS)
        .default(DEFAULT_METHOD),
    )
    .option(
      '--threshold <value>',
      `a score from 0 to 1, or one of ${PRESETS.join(', ')}`,
      parseThreshold,
      DEFAULT_PRESET,
    )
    .option(
      '--kinds <list>',
      `only these, joined by commas: ${KINDS.join(', ')}`,
      listOf(KINDS, 'kinds'),
    )
    .option(
      '--tidy',
      'also remove or repair noise inside lines: tracking parameters, entities, stray tags, misread UTF-8 and more',
    )
    .option('--body-only', 'also flag titles, bylines, captions and references')
    .option('--tuning <file>', 'a correction from Tune to My Decisions, for the default method')
    .hook('preAction', () => requireRoles(command.opts<AnalysisFlags>()));
  return addEngineOptions(command);
}

export function engineOptions(flags: EngineFlags): EngineOptions {
  const { profile, tuning, encoder, device, threads, cudaLibraryPath } = flags;
  return {
    script: join(__dirname, 'engine.js'),
    stateFolder: cacheFolder(),
    profile,
    tuning,
    encoder,
    device,
    threads,
    cudaLibraryPath,
    onLog: flags.verbose ? printDiagnostic : undefined,
  };
}

export function scoringOf(flags: AnalysisFlags): Scoring {
  return { ...askedOf(flags), engine: engineOptions(flags) };
}

async function obtainEncoder(command: Command): Promise<void> {
  const flags = command.opts<EngineFlags>();
  if (!flags.encoder) return;
  const { obtainModel } = await import('../output/frontend');
  command.setOptionValue('encoder', await obtainModel(encoderRequest(flags.encoder), flags));
}

function parseThreshold(value: string): Threshold {
  const preset = PRESETS.find((name) => name === value);
  return preset ?? numberUpTo(1, `, or one of ${PRESETS.join(', ')}`)(value);
}
