import { type Command, InvalidArgumentError, Option } from 'commander';
import { uniq } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { MAX_LEVEL } from '../../research/speech/levels';
import type { LevelChoice, Strengths } from '../../research/speech/pairs';

export interface AsrFlags {
  level?: LevelChoice[];
  wer?: number;
  summaryField?: string;
}

export function addAsrOptions(command: Command): Command {
  const options = [
    new Option('--level <levels>', 'for asr: swaps in each sentence, as in 3, mixed or 0,3,8')
      .argParser(parseLevels)
      .conflicts('wer'),
    new Option('--wer <share>', 'for asr: a word error rate in place of a level').argParser(
      parseRate,
    ),
    new Option('--summary-field <name>', "for asr: a dataset's summary (default: summary)"),
  ];
  for (const option of options) command.addOption(option.conflicts(['amount', 'pool']));
  return command;
}

export function strengthsOf({ level, wer }: AsrFlags): Strengths {
  if (level) return { levels: level };
  if (wer !== undefined) return { wer };
  throw new UserError('--kind asr needs --level or --wer.');
}

export function refuseAsrFlags({ level, wer, summaryField }: AsrFlags): void {
  if ((level ?? wer ?? summaryField) === undefined) return;
  throw new UserError('--level, --wer and --summary-field go with --kind asr.');
}

function parseLevels(list: string): LevelChoice[] {
  const levels = list.split(',').map((item): LevelChoice => {
    const level = item.trim();
    if (level === 'mixed') return level;
    if (/^\d+$/.test(level) && Number(level) <= MAX_LEVEL) return Number(level);
    throw new InvalidArgumentError(
      `Give a whole number from 0 to ${MAX_LEVEL} or "mixed", or several with commas.`,
    );
  });
  return uniq(levels);
}

function parseRate(value: string): number {
  const rate = value.trim() === '' ? NaN : Number(value);
  if (rate >= 0 && rate <= 1) return rate;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.15.');
}
