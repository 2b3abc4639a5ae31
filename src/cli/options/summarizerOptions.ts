import { type Command, Option } from 'commander';
import { DEFAULT_SUMMARIZER, PRECISIONS } from '../../runtime/seq2seq/request';
import { wholeNumber } from './values';

const MAX_TOKENS = 1024;

export function addSummarizerOptions(command: Command): Command {
  return command
    .option('--summarizer <id|folder>', 'a T5 or BART model', DEFAULT_SUMMARIZER)
    .addOption(
      new Option(
        '--precision <name>',
        "which of the summarizer's graphs to run (default: float, if the model has it)",
      ).choices(PRECISIONS),
    )
    .option('--prefix <text>', "what to put before the input (default: the model's)")
    .option(
      '--min-tokens <count>',
      "the shortest summary (default: the model's)",
      wholeNumber(0, MAX_TOKENS),
    )
    .option(
      '--max-tokens <count>',
      "the longest summary (default: the model's)",
      wholeNumber(2, MAX_TOKENS),
    );
}
