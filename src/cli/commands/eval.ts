import type { Command } from 'commander';
import { once } from 'es-toolkit';
import { basename } from 'node:path';
import { openFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { readTexts } from '../../formats/input';
import { type CleanDocument, DataFolder } from '../../research/evaluation/dataFolder';
import {
  ACCURACY_PARTS,
  type CleanSet,
  evaluate,
  type EvaluationPlan,
} from '../../research/evaluation/evaluation';
import type { Measurement } from '../../research/evaluation/judge';
import { htmlReport } from '../../research/evaluation/report/page';
import { tableRow } from '../../research/evaluation/report/table';
import { BUILT_IN_POOLS } from '../../research/injection/builtInPools';
import { readNoisePools } from '../../research/injection/noisePools';
import { addEvalOptions, type EvalFlags } from '../options/evalOptions';
import { printDiagnostic, printResult } from '../output/terminal';
import { createSubject } from './evalSubject';

export function registerEval(program: Command): void {
  const command = program
    .command('eval')
    .description('measure accuracy, ROC AUC under injected noise, and ROUGE recovery')
    .argument('[clean...]', "your own clean datasets or folders, in place of the data folder's");
  addEvalOptions(command).action(run);
}

async function run(paths: string[], flags: EvalFlags): Promise<void> {
  const plan = makePlan(paths, flags);
  // Opened first, so that a path that cannot be written does not cost the whole run.
  const report = flags.html === undefined ? undefined : await openFile(flags.html);
  try {
    const measurements: Measurement[] = [];
    for await (const measurement of evaluate(plan, createSubject(flags))) {
      await printResult(
        flags.format === 'json'
          ? `${JSON.stringify(measurement)}\n`
          : tableRow(measurement, measurements.at(-1)),
      );
      measurements.push(measurement);
    }
    if (measurements.length === 0) {
      throw new UserError(
        `Nothing to measure for ${plan.parts.join(', ')}. A data folder's files are named pages/SET.${flags.split}.jsonl or clean/SET.${flags.split}.jsonl.`,
      );
    }
    await report?.write(Buffer.from(htmlReport(measurements, describeRun(flags, plan))));
    await report?.finish();
    await report?.publish();
  } finally {
    await report?.close();
  }
}

function makePlan(paths: string[], flags: EvalFlags): EvaluationPlan {
  const hasOwnSets = paths.length > 0;
  if (!hasOwnSets && !flags.data && !flags.cases)
    throw new UserError('Give a clean dataset, --data or --cases.');
  if (flags.fit && (hasOwnSets || !flags.data)) {
    throw new UserError(
      "--fit needs a data folder's train split. For your own dataset, run winnow fit and give --profile.",
    );
  }
  const data = flags.data === undefined ? undefined : new DataFolder(flags.data, flags.split);
  const known = data ? [...data.sets('pages'), ...data.sets('clean')] : [];
  const unknown = flags.sets?.find((name) => !known.includes(name));
  if (unknown)
    throw new UserError(
      `There is no set "${unknown}". The sets are: ${known.join(', ') || 'none'}.`,
    );
  const chosen = (kind: 'pages' | 'clean'): string[] =>
    data && !hasOwnSets ? data.sets(kind).filter((name) => flags.sets?.includes(name) ?? true) : [];
  return {
    ...flags,
    data,
    parts: flags.only ?? (hasOwnSets ? ['clean', 'injected', 'auc'] : ACCURACY_PARTS),
    pageSets: chosen('pages'),
    cleanSets: [
      ...paths.map((path) => ownSet(path, flags)),
      ...chosen('clean').map((name) => ({ name, read: () => Promise.resolve(data!.clean(name)) })),
    ],
    casesFolder: flags.cases,
    pools: once(() => (data ? readNoisePools(data) : BUILT_IN_POOLS)),
    kinds: flags.noise,
  };
}

function ownSet(path: string, flags: EvalFlags): CleanSet {
  const read = async (): Promise<CleanDocument[]> => {
    const options = { ...flags, otherFields: [flags.summaryField], onMalformed: printDiagnostic };
    const documents: CleanDocument[] = [];
    for await (const { text, fields } of readTexts([path], options)) {
      const summary = fields[flags.summaryField];
      documents.push({ text, summary: typeof summary === 'string' ? summary : undefined });
    }
    if (documents.length === 0) throw new UserError(`${path} holds no text.`);
    return documents;
  };
  return { name: basename(path), read: once(read) };
}

function describeRun(flags: EvalFlags, { parts }: EvaluationPlan): Record<string, string> {
  return {
    method: flags.method,
    threshold: `${flags.threshold}`,
    profile: flags.fit ? 'fitted on each set' : basename(flags.profile),
    encoder: basename(flags.encoder ?? 'bundled'),
    ...(parts.includes('recovery') && { summarizer: basename(flags.summarizer) }),
    seed: `${flags.seed}`,
  };
}
