import { type Command, Option } from 'commander';
import { resolve } from 'node:path';
import { STANDARD_INPUT } from '../../base/files';
import { findProject, type Project, PROJECT_FILE, readProject } from '../../engine/projectFile';
import { isDataset } from '../../formats/input';
import type { Review } from '../../review/decisions/obey';
import type { Analysis, Threshold } from '../../scoring/analysis';
import { type Report, reportFindings } from '../../scoring/findings';
import { printDiagnostic } from '../output/terminal';
import { addAnalysisOptions, type AnalysisFlags } from './engineOptions';
import { addInputOptions, type InputFlags } from './inputOptions';

export interface RowFlags
  extends AnalysisFlags, InputFlags, Partial<Pick<Project, 'kept' | 'exclude'>> {
  review: boolean;
  /** `--threshold` was given, so it overrules a review's, as the project file's does not. */
  isThresholdGiven: boolean;
}

export interface Reporter {
  report: (text: string, analysis: Analysis) => Report;
  threshold: Threshold;
  review?: Review;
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

/** Turns the analyses of one input into reports, obeying its review if it has one. */
export async function reporterFor(path: string, flags: RowFlags): Promise<Reporter> {
  const mayHaveReview = flags.review && path !== STANDARD_INPUT && (await isDataset(path, flags));
  const review = mayHaveReview
    ? await (await import('../../review/decisions/obey')).loadReview(path, flags)
    : undefined;
  const settled = flags.isThresholdGiven ? undefined : review?.threshold;
  const options = { threshold: settled ?? flags.threshold, kinds: flags.kinds, kept: flags.kept };
  if (review) {
    const decisions = `${review.count} ${review.count === 1 ? 'decision' : 'decisions'}`;
    const threshold = settled === undefined ? '' : `, and its threshold of ${settled}`;
    printDiagnostic(`Obeying ${decisions} in ${review.path}${threshold}.`);
  }
  return {
    threshold: options.threshold,
    review,
    report: (text, analysis) =>
      review ? review.report(text, analysis, options) : reportFindings(text, analysis, options),
  };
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
  const { profile, threshold, kept, exclude, isExcluded } = readProject(path);
  for (const [name, value] of Object.entries({ profile, threshold, kept, exclude, isExcluded })) {
    if (value !== undefined && command.getOptionValueSource(name) !== 'cli') {
      command.setOptionValueWithSource(name, value, 'config');
    }
  }
}
