import { type Command, Option } from 'commander';
import { resolve } from 'node:path';
import { findProject, PROJECT_FILE, readProject } from '../project/projectFile';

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
