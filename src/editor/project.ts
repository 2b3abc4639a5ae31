import { isEqual, union } from 'es-toolkit';
import { dirname, join, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import {
  editProject,
  findProject,
  type Project,
  PROJECT_FILE,
  readProject,
} from '../engine/projectFile';
import type { Threshold } from '../scoring/analysis';
import { keptKey } from '../scoring/keptKey';

interface ProjectState {
  project?: Project;
  /** Why the project file cannot be read. Nothing is scanned meanwhile. */
  problem?: string;
}

const SETTINGS = ['profile', 'threshold', 'exclude'] as const;
const changed = new vscode.EventEmitter<string[]>();
let state: ProjectState | undefined;

/** Fires for any change, with the names of the settings that it touched. */
export const onDidChangeProject = changed.event;

/** The first workspace folder's. There is one engine, so there is one project. */
export function currentProject(): ProjectState {
  return (state ??= load());
}

/** What the project file sets, which overrides the editor's own settings. */
export function projectSettings(): Pick<Project, 'profile' | 'threshold' | 'drop'> &
  Pick<ProjectState, 'problem'> {
  const { project, problem } = currentProject();
  return {
    ...(project?.profile !== undefined &&
      vscode.workspace.isTrusted && { profile: project.profile }),
    ...(project?.threshold !== undefined && { threshold: project.threshold }),
    ...(vscode.workspace.isTrusted && { drop: project?.drop }),
    ...(problem !== undefined && { problem }),
  };
}

/** Writes a setting that the project file holds, and tells whether it does hold it. */
export async function writeProjectSetting(name: string, value: unknown): Promise<boolean> {
  const { project } = currentProject();
  if (!project || !(name in projectSettings())) return false;
  if (name === 'threshold') await editProject(project.path, name, () => value as Threshold);
  else {
    const path = relative(dirname(project.path), value as string)
      .split(sep)
      .join('/');
    await editProject(project.path, 'profile', () => path);
  }
  reload();
  return true;
}

/** Makes a project file in the workspace if there is none. */
export async function addDropRule(sentence: string): Promise<void> {
  reload();
  const { project, problem } = currentProject();
  if (problem) throw new UserError(problem);
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (folder?.scheme !== 'file' || !vscode.workspace.isTrusted)
    throw new UserError(`The rule is kept in ${PROJECT_FILE}, so open a folder that you trust.`);
  const path = project?.path ?? join(folder.fsPath, PROJECT_FILE);
  if (!project) await saveFile(path, '{}\n');
  await editProject(path, 'drop', (drop = []) => union(drop, [keptKey(sentence)]));
  reload();
}

export function isExcludedByProject({ scheme, fsPath }: vscode.Uri): boolean {
  return scheme === 'file' && (currentProject().project?.isExcluded(fsPath) ?? false);
}

export function watchProject(): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(`**/${PROJECT_FILE}`);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(reload),
    watcher.onDidChange(reload),
    watcher.onDidDelete(reload),
    // The watcher does not see a file above the workspace.
    vscode.window.onDidChangeWindowState(reload),
    vscode.workspace.onDidChangeWorkspaceFolders(reload),
  );
}

function reload(): void {
  const before = currentProject();
  const after = (state = load());
  const names = SETTINGS.filter((name) => !isEqual(before.project?.[name], after.project?.[name]));
  const isSame =
    before.problem === after.problem &&
    isEqual(before.project?.kept, after.project?.kept) &&
    isEqual(before.project?.drop, after.project?.drop);
  if (names.length > 0 || !isSame) changed.fire(names);
}

function load(): ProjectState {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const path = folder?.scheme === 'file' && findProject(folder.fsPath);
  try {
    return path ? { project: readProject(path) } : {};
  } catch (error) {
    if (error instanceof UserError) return { problem: error.message };
    throw error;
  }
}
