import { type Command, InvalidArgumentError, Option } from 'commander';
import { memoize, omit } from 'es-toolkit';
import { resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { STANDARD_INPUT } from '../../base/files';
import { count } from '../../base/wording';
import { decideByScore, type Decider } from '../../corpus/pipeline';
import type { Scanning } from '../../corpus/scan';
import { findProject, type Project, PROJECT_FILE, readProject } from '../../engine/projectFile';
import type { Share } from '../../formats/folder/shards';
import { type Input, isArchive, isConverted, isDataset } from '../../formats/format';
import { resolveInputs } from '../../formats/input';
import type { Obeying, Review } from '../../review/decisions/obey';
import { withRowProgress } from '../output/progress';
import { printDiagnostic, printError } from '../output/terminal';
import { addAnalysisOptions, type AnalysisFlags, scoringOf } from './engineOptions';
import { addInputOptions, type InputFlags } from './inputOptions';

export interface RowFlags
  extends AnalysisFlags, InputFlags, Partial<Pick<Project, 'kept' | 'drop'>> {
  review: boolean;
  /** `--threshold` was given, so it overrules a review's, as the project file's does not. */
  isThresholdGiven: boolean;
  shard?: Share;
  learnRepeats?: boolean;
  groupBy?: string;
}

/** The options of a command that scores the rows of any input. */
export function addRowOptions(command: Command): Command {
  return addInputOptions(addAnalysisOptions(command))
    .option('--no-review', "ignore the decisions saved from a dataset's review")
    .option('--shard <I/N>', 'take only the Ith of N fixed shares of the files', parseShare)
    .option('--learn-repeats', 'give every copy of a much-repeated line one verdict')
    .option('--group-by <field>', 'count repeats within each value of this field, or each host')
    .hook('preAction', () => {
      const { groupBy, learnRepeats } = command.opts<RowFlags>();
      if (groupBy !== undefined && !learnRepeats)
        throw new UserError('--group-by goes with --learn-repeats.');
      command.setOptionValue(
        'isThresholdGiven',
        command.getOptionValueSource('threshold') === 'cli',
      );
    });
}

export function inputsOf(paths: readonly string[], flags: RowFlags): Promise<Input[]> {
  return resolveInputs(paths, { ...flags, otherFields: flags.groupBy ? [flags.groupBy] : [] });
}

/** What the flags ask of a run over rows, whose notices go to standard error. It may learn repeats first. */
export async function scanningOf(
  inputs: readonly Input[],
  flags: RowFlags & { write?: boolean; repeatsPath?: string },
): Promise<Scanning> {
  const { shard, groupBy, strict, write, repeatsPath } = flags;
  const common = { ...scoringOf(flags), onNotice: printDiagnostic };
  const repeats = flags.learnRepeats
    ? await withRowProgress('Learning repeats', async (listener) => {
        const { learnRepeats } = await import('../../corpus/repeats/learn');
        return learnRepeats(inputs, { ...common, ...listener, groupBy, write, repeatsPath });
      })
    : undefined;
  const onError = strict ? undefined : printError;
  return { ...common, shard, repeats, onError, deciderFor: deciders(flags) };
}

/** Obeys a file's own review, or else its folder's. */
function deciders(flags: RowFlags): Scanning['deciderFor'] {
  const byScore = decideByScore(flags);
  const load = async (
    path: string,
    how: Pick<Obeying, 'isPartial' | 'mayBeRenamed' | 'isStrict'>,
  ): Promise<Review | undefined> => {
    const { loadReview } = await import('../../review/decisions/obey');
    const review = await loadReview(path, scoringOf(flags), { ...flags, isStrict: true, ...how });
    if (!review) return undefined;
    const threshold =
      review.threshold === undefined ? '' : `, and its threshold of ${review.threshold}`;
    printDiagnostic(`Obeying ${count(review.count, 'decision')} in ${review.path}${threshold}.`);
    return review;
  };
  const ofFolder = memoize((folder: string) => load(folder, { isPartial: true }));
  // The user did not name this folder, so a review of its other fields is no error.
  const ofOuterFolder = memoize((folder: string) =>
    load(folder, { isPartial: true, isStrict: false }),
  );
  const above = async (shard: string): Promise<Review | undefined> => {
    const { findReviewedFolder } = await import('../../review/decisions/decisionLog');
    const folder = await findReviewedFolder(shard);
    return folder === undefined ? undefined : ofOuterFolder(folder);
  };
  return async (input): Promise<Decider> => {
    const { path, folder } = input;
    if (!flags.review || path === STANDARD_INPUT) return byScore;
    const own = isDataset(input) ? await load(path, { mayBeRenamed: !folder }) : undefined;
    const review =
      own ??
      (folder === undefined ? undefined : await ofFolder(folder)) ??
      (isDataset(input) ? await above(path) : undefined);
    if (review && isConverted(input) && !isArchive(input.format)) {
      throw new UserError(
        `The review in ${review.path} is not of converted HTML, so it cannot be obeyed. Give --no-review.`,
      );
    }
    return review ?? byScore;
  };
}

function parseShare(value: string): Share {
  const [index, count] = /^(\d{1,9})\/(\d{1,9})$/.exec(value)?.slice(1).map(Number) ?? [];
  if (count > 0 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give I/N, with I from 0 to N-1 or from 1 to N.');
}

/** Lets the project file nearest the first input fill in what the flags leave open. */
export function addProjectOptions(command: Command): void {
  command
    .addOption(
      new Option('--project <file>', `the project file (default: the nearest ${PROJECT_FILE})`),
    )
    .option('--no-project', 'read no project file')
    .hook('preAction', applyProject);
}

function applyProject(command: Command): void {
  const { project: chosen } = command.opts<{ project?: string | false }>();
  const path = chosen ?? findProject(resolve(command.args[0] ?? '.'));
  if (!path) return;
  const settings = omit(readProject(path), ['path', 'exclude']);
  for (const [name, value] of Object.entries(settings)) {
    if (value !== undefined && command.getOptionValueSource(name) !== 'cli') {
      command.setOptionValueWithSource(name, value, 'config');
    }
  }
}
