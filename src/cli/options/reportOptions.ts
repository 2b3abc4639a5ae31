import type { Command } from 'commander';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { failAs, nameOf, requireWritable } from '../../base/files';
import { Overview } from '../../corpus/reports/overview';
import type { Scanning } from '../../corpus/scan';
import type { Tally } from '../../corpus/tally';
import type { Input } from '../../formats/format';
import { printDiagnostic } from '../output/terminal';
import { inputsOf, type RowFlags } from './rowOptions';
import { wholeNumber } from './values';

export interface ReportFlags extends RowFlags {
  report?: string;
  seed: number;
  output?: string;
}

interface Reporter {
  /** Wraps a run's options so that it also collects the report's data. */
  watch(scanning: Scanning): Scanning;
  write(tally: Tally): Promise<void>;
}

export function addReportOptions(command: Command): Command {
  return command
    .option('--report <file>', 'also write a page of totals and examples, as HTML')
    .option('--seed <number>', "what draws the report's examples", wholeNumber(0), 0);
}

/** Like `inputsOf`, but leaves out an earlier run's report, so that it is not scanned as a page. */
export async function inputsBesideReport(
  paths: readonly string[],
  flags: ReportFlags,
): Promise<Input[]> {
  const { report, isExcluded } = flags;
  const earlier = report && (await readFile(report, 'utf8').catch(() => ''));
  if (!earlier?.includes('<title>Winnow report</title>')) return inputsOf(paths, flags);
  return inputsOf(paths, {
    ...flags,
    isExcluded: (path) => resolve(path) === resolve(report!) || Boolean(isExcluded?.(path)),
  });
}

/** Checks the report's name before a run that may take hours. */
export async function openReport(
  inputs: readonly Input[],
  flags: ReportFlags,
): Promise<Reporter | undefined> {
  const { report: path, method, threshold, bodyOnly, learnRepeats, shard } = flags;
  if (path === undefined) return undefined;
  if (!/\.html?$/i.test(path)) throw new UserError(`A report is HTML, so it cannot be ${path}.`);
  const goesWithOutput = flags.output && resolve(flags.output) === resolve(dirname(path));
  if (!goesWithOutput) await requireWritable(dirname(path)).catch(failAs(`Cannot write ${path}`));
  const overview = new Overview(flags.seed);
  const failures: string[] = [];
  const settings = [
    `method ${method}`,
    `threshold ${threshold}`,
    bodyOnly && 'body only',
    learnRepeats && 'repeats learnt',
    shard && `share ${shard.index}/${shard.count}`,
  ];
  return {
    watch: ({ onError, ...scanning }) => ({
      ...scanning,
      overview,
      onError:
        onError &&
        ((error) => {
          failures.push(error.message);
          onError(error);
        }),
    }),
    async write(tally) {
      const { renderReport } = await import('../../corpus/reports/page');
      const page = renderReport({
        inputs: inputs.map((input) => nameOf(input.path)),
        settings: settings.filter(Boolean).join(', '),
        overview: overview.toJSON(),
        tally,
        failures,
      });
      await saveFile(path, page);
      printDiagnostic(`The report is in ${path}.`);
    },
  };
}
