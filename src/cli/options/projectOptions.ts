import { type Command, Option } from 'commander';
import { memoize } from 'es-toolkit';
import { PROJECT_FILE } from '../../engine/projectFile';
import {
  type PathSettings,
  type Preferences,
  SettingsFiles,
  settingsFor,
} from '../../review/settings';
import { type AnalysisFlags, scoringOf } from './engineOptions';
import type { InputFlags } from './inputOptions';

export interface ProjectFlags {
  project?: string | false;
  review?: boolean;
  keptSentences: boolean;
  /** The project file nearest the first input. */
  projectPath?: string;
  settingsOf: (path: string) => Promise<PathSettings>;
}

/**
 * Adds a hook that takes the options which the user did not give from the project file, the kept
 * sentences and the review.
 */
export function addProjectOptions(command: Command): void {
  command
    .addOption(
      new Option('--project <file>', `the project file (default: the nearest ${PROJECT_FILE})`),
    )
    .option('--no-project', 'read no project file')
    .option('--no-kept-sentences', 'ignore your own list of kept sentences from the editor')
    .hook('preAction', applySettings);
}

async function applySettings(command: Command): Promise<void> {
  const flags = command.opts<AnalysisFlags & InputFlags & ProjectFlags>();
  const ifGiven = <Name extends keyof typeof flags>(
    name: Name,
  ): (typeof flags)[Name] | undefined =>
    command.getOptionValueSource(name) === 'cli' ? flags[name] : undefined;
  const { field: fields, encoding, tuning, kinds, project } = flags;
  const [threshold, profile] = [ifGiven('threshold'), ifGiven('profile')];
  const preferences: Preferences = {
    ...scoringOf(flags),
    overrides: { fields, encoding, threshold, profile, tuning },
    kinds,
    project,
    ignoresReview: !flags.review,
    ignoresKeptFile: !flags.keptSentences,
  };
  const files = new SettingsFiles();
  const firstPath = command.args[0] ?? '.';
  const first = await settingsFor(firstPath, { ...preferences, ignoresReview: true }, files);

  // A run has one pool of engines, so the first input's project file chooses the models for all.
  const models = { profile: first.engine.profile, tuning: first.engine.tuning ?? '' };
  const projectPath = first.project?.path;
  const forRun = {
    ...preferences,
    overrides: { ...preferences.overrides, ...models },
    mainProject: projectPath,
  };
  const { kept, drop, threshold: usual } = first.rulesFor();
  const values = {
    profile: first.engine.profile,
    tuning: first.engine.tuning,
    threshold: usual,
    kept,
    drop,
    projectPath,
    settingsOf: memoize((path: string) => settingsFor(path, forRun, files)),
  };
  for (const [name, value] of Object.entries(values)) command.setOptionValue(name, value);
}
