import { type Command, Option } from 'commander';
import { type Part, PARTS } from '../../research/evaluation/evaluation';
import { NOISE_KINDS, type NoiseKind } from '../../research/injection/noisePools';
import { type Method, METHODS } from '../../scoring/methods';
import {
  addAnalysisOptions,
  type AnalysisFlags,
  formatOption,
  type OutputFormat,
} from './engineOptions';
import { addInputOptions, type InputFlags } from './inputOptions';
import { addSummarizerOptions, type SummarizerFlags } from './summarizerOptions';
import { parseAmount, parseWholeNumber } from './values';

export interface EvalFlags extends AnalysisFlags, InputFlags, SummarizerFlags {
  summaryField: string;
  data?: string;
  cases?: string;
  split: string;
  sets?: string[];
  only?: Part[];
  limit?: number;
  seed: number;
  methods: Method[];
  noise: NoiseKind[];
  amounts: number[];
  mixed?: boolean;
  fit?: boolean;
  asrModels?: string;
  cache?: string;
  format: OutputFormat;
  html?: string;
}

const AMOUNTS = [0.05, 0.1, 0.25, 0.5];

export function addEvalOptions(command: Command): Command {
  command
    .option('--data <folder>', 'a folder with pages/, clean/, noise/ or asr/')
    .option('--cases <folder>', 'a folder of documents with their noise marked')
    .option('--split <name>', 'which files to read: SET.<name>.jsonl', 'dev')
    .option('--sets <name...>', "which of the folder's sets to read (default: all)")
    .addOption(
      new Option(
        '--only <part...>',
        'the parts to measure (default: all but auc, recovery and asr-*)',
      ).choices(PARTS),
    )
    .option('--limit <count>', 'the most documents to take from each set', parseWholeNumber(1))
    .option('--seed <number>', 'draws the documents and their noise', parseWholeNumber(0), 0)
    .addOption(
      new Option('--methods <name...>', 'the methods whose AUC is measured')
        .choices(METHODS)
        .default(METHODS, 'all'),
    )
    .addOption(
      new Option('--noise <kind...>', 'the kinds to inject')
        .choices(NOISE_KINDS)
        .default(NOISE_KINDS, 'all'),
    )
    .option('--amounts <share...>', 'the amounts to inject', collectAmount, AMOUNTS)
    .option('--mixed', 'for recovery, give the documents one kind each, in turn')
    .option('--fit', "fit a profile on each set's train split, against C4, as the paper does")
    .option('--asr-models <folder>', 'for asr-matrix, a folder of summarizers to compare')
    .option('--cache <folder>', 'where slow results are kept (default: your cache folder)')
    .option('--summary-field <name>', "a dataset's reference summary", 'summary')
    .addOption(formatOption())
    .option('--html <file>', 'also write a report with plots');
  return addSummarizerOptions(addAnalysisOptions(addInputOptions(command)));
}

function collectAmount(value: string, earlier: number[]): number[] {
  return [...new Set([...(earlier === AMOUNTS ? [] : earlier), parseAmount(value)])];
}
