import { type Command, InvalidArgumentError, Option } from 'commander';
import { analyzeInOrder } from '../engine/pool';
import { DataFolder } from '../research/dataFolder';
import { evaluate, type Part, PARTS } from '../research/evaluation';
import type { Judge, Measurement } from '../research/judge';
import { type Report, reportFindings } from '../scoring/findings';
import { UserError } from '../userError';
import {
  addAnalysisOptions,
  type AnalysisFlags,
  engineOptions,
  formatOption,
  type OutputFormat,
} from './options';
import { printResult } from './terminal';

interface EvalFlags extends AnalysisFlags {
  data: string;
  cases?: string;
  split: string;
  only?: Part[];
  limit?: number;
  format: OutputFormat;
}

export function registerEval(program: Command): void {
  const command = program
    .command('eval')
    .description('measure accuracy on labelled data')
    .requiredOption('--data <folder>', 'a folder with pages/, clean/ or noise/')
    .option('--cases <folder>', 'a folder of documents with their noise marked')
    .option('--split <name>', 'which files to read: SET.<name>.jsonl', 'dev')
    .addOption(new Option('--only <part...>', 'the parts to measure').choices(PARTS))
    .option('--limit <count>', 'the most documents to take from each set', parseLimit)
    .addOption(formatOption());
  addAnalysisOptions(command).action(run);
}

async function run(flags: EvalFlags): Promise<void> {
  const plan = {
    data: new DataFolder(flags.data, flags.split),
    casesFolder: flags.cases,
    parts: flags.only ?? PARTS,
    limit: flags.limit ?? Infinity,
  };
  let previous: Measurement | undefined;
  for await (const measurement of evaluate(plan, createJudge(flags))) {
    const isJson = flags.format === 'json';
    await printResult(
      isJson ? `${JSON.stringify(measurement)}\n` : tableRow(measurement, previous),
    );
    previous = measurement;
  }
  if (!previous) {
    throw new UserError(
      `Nothing to measure: ${flags.data} has no such data in files named pages/SET.${flags.split}.jsonl or clean/SET.${flags.split}.jsonl.`,
    );
  }
}

function createJudge(flags: EvalFlags): Judge {
  return async (texts, format) => {
    const requests = texts.map((text) => ({ text, format, method: flags.method }));
    const reports: Report[] = [];
    for await (const { document, analysis } of analyzeInOrder(requests, engineOptions(flags))) {
      reports.push(reportFindings(document.text, analysis, flags));
    }
    return reports;
  };
}

/** Rows are printed as they come, as a whole run takes minutes. */
function tableRow({ table, name, n, figures }: Measurement, previous?: Measurement): string {
  const row = (first: string, cells: string[]): string =>
    `${first.padEnd(42)}${cells.map((cell) => cell.padStart(13)).join('')}\n`;
  const heading = (previous ? '\n' : '') + row(table, ['n', ...Object.keys(figures)]);
  const values = Object.values(figures).map((value) => value?.toFixed(4) ?? '-');
  return (table === previous?.table ? '' : heading) + row(`  ${name}`, [String(n), ...values]);
}

function parseLimit(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number above 0.');
}
