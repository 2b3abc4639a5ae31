import { type Command, Option } from 'commander';
import { resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { STANDARD_INPUT } from '../../base/files';
import { count } from '../../base/wording';
import { decideByScore, type Decider, type Listener } from '../../corpus/pipeline';
import type { Scanning } from '../../corpus/scan';
import { findProject, type Project, PROJECT_FILE, readProject } from '../../engine/projectFile';
import { type Input, isConverted, isDataset } from '../../formats/format';
import { printDiagnostic } from '../output/terminal';
import { addAnalysisOptions, type AnalysisFlags, scoringOf } from './engineOptions';
import { addInputOptions, type InputFlags } from './inputOptions';

export interface RowFlags extends AnalysisFlags, InputFlags, Partial<Pick<Project, 'kept'>> {
  review: boolean;
  /** `--threshold` was given, so it overrules a review's, as the project file's does not. */
  isThresholdGiven: boolean;
}

/** The options of a command that scores the rows of any input. */
export function addRowOptions(command: Command): Command {
  return addInputOptions(addAnalysisOptions(command))
    .option('--no-review', "ignore the decisions saved from a dataset's review")
    .hook('preAction', () => {
      command.setOptionValue(
        'isThresholdGiven',
        command.getOptionValueSource('threshold') === 'cli',
      );
    });
}

/** What the flags ask of a run over rows, whose notices go to standard error. */
export function scanningOf(flags: RowFlags, onRow: Listener['onRow']): Scanning {
  return {
    ...scoringOf(flags),
    onRow,
    onNotice: printDiagnostic,
    deciderFor: (input) => deciderFor(input, flags),
  };
}

/** Obeys the input's review, if it has one. */
export async function deciderFor(input: Input, flags: RowFlags): Promise<Decider> {
  if (!flags.review || input.path === STANDARD_INPUT || !isDataset(input))
    return decideByScore(flags);
  const { loadReview } = await import('../../review/decisions/obey');
  const review = await loadReview(input.path, scoringOf(flags), flags);
  if (!review) return decideByScore(flags);
  if (isConverted(input)) {
    throw new UserError(
      `The review in ${review.path} is not of converted HTML, so it cannot be obeyed. Give --no-review.`,
    );
  }
  const threshold =
    review.threshold === undefined ? '' : `, and its threshold of ${review.threshold}`;
  printDiagnostic(`Obeying ${count(review.count, 'decision')} in ${review.path}${threshold}.`);
  return review;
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
  const { profile, threshold, kept, isExcluded } = readProject(path);
  for (const [name, value] of Object.entries({ profile, threshold, kept, isExcluded })) {
    if (value !== undefined && command.getOptionValueSource(name) !== 'cli') {
      command.setOptionValueWithSource(name, value, 'config');
    }
  }
}
