import { isEqual, pick, pickBy, union } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import * as vscode from 'vscode';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { nameWithin } from '../base/files';
import {
  editProject,
  findProject,
  type Project,
  PROJECT_FILE,
  readProject,
  withoutUntrusted,
} from '../engine/projectFile';
import { keptKey } from '../scoring/keptKey';

interface ProjectState {
  project?: Project;
  /** Why the project file cannot be read. Nothing is scanned meanwhile. */
  problem?: string;
}

type ProjectSettings = Pick<Project, 'profile' | 'tuning' | 'threshold' | 'drop'> &
  Pick<ProjectState, 'problem'>;

const SETTINGS = ['profile', 'tuning', 'threshold', 'exclude', 'kept', 'drop'] as const;
const changed = new vscode.EventEmitter<string[]>();
/** Cached by a document's or folder's path, and by the path of the project file above it. */
const [byPath, byProjectFile] = [new Map<string, ProjectState>(), new Map<string, ProjectState>()];

/** Fires when a project file changes, appears or goes, with the names of the changed settings. */
export const onDidChangeProject = changed.event;

/** The nearest project file, as on the command line, or else the workspace folder's. */
export function projectOf(uri?: vscode.Uri): ProjectState {
  const own = uri?.scheme === 'file' ? stateAt(uri.fsPath) : {};
  if (own.project ?? own.problem) return own;
  const folder = folderOf(uri);
  return folder?.scheme === 'file' ? stateAt(folder.fsPath) : {};
}

/** A file outside the workspace, with no project file above it, uses the first workspace folder's. */
export function fallbackProjectOf(uri: vscode.Uri): string | undefined {
  const isAbove = findProject(uri.fsPath) !== undefined;
  return isAbove ? undefined : projectOf(uri).project?.path;
}

export function folderOf(uri?: vscode.Uri): vscode.Uri | undefined {
  const own = uri && vscode.workspace.getWorkspaceFolder(uri);
  return (own ?? vscode.workspace.workspaceFolders?.[0])?.uri;
}

/** What the project file sets, which overrides the editor's own settings. */
export function projectSettings(uri?: vscode.Uri): ProjectSettings {
  const { project, problem } = projectOf(uri);
  const usable = project && !vscode.workspace.isTrusted ? withoutUntrusted(project) : project;
  const values = usable && pick(usable, ['threshold', 'profile', 'tuning', 'drop']);
  return pickBy({ ...values, problem }, (value) => value !== undefined);
}

/** Writes a setting to the project file only if the file has it. Returns whether it did. */
export async function writeProjectSetting(
  name: string,
  value: unknown,
  uri?: vscode.Uri,
): Promise<boolean> {
  const { project } = projectOf(uri);
  if (!project || !(name in projectSettings(uri))) return false;
  // The file holds paths relative to itself, and an empty value takes the setting out.
  const isPath = typeof value === 'string' && isAbsolute(value);
  const stored = isPath ? relativeTo(project.path, value) : value === '' ? undefined : value;
  await editProject(project.path, name as 'profile', () => stored as string | undefined);
  reload();
  return true;
}

export function addDropRule(sentence: string, uri: vscode.Uri): Promise<void> {
  return changeProject(uri, (path) =>
    editProject(path, 'drop', (drop = []) => union(drop, [keptKey(sentence)])),
  );
}

/**
 * Names a profile or a tuning in the project file, where the command line finds it too. Returns false
 * if there can be no project file, as in an untrusted workspace.
 */
export async function useInProject(
  name: 'profile' | 'tuning',
  file: string,
  uri?: vscode.Uri,
): Promise<boolean> {
  if (folderOf(uri)?.scheme !== 'file' || !vscode.workspace.isTrusted) return false;
  await changeProject(uri, (path) => editProject(path, name, () => relativeTo(path, file)));
  return true;
}

export function isExcludedByProject(uri: vscode.Uri): boolean {
  return uri.scheme === 'file' && (projectOf(uri).project?.isExcluded(uri.fsPath) ?? false);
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

/**
 * Call it before work that reads the project file. The watcher reports a deletion late, and not at
 * all if the file went with its folder or just after it was written.
 */
export function forgetDeletedProjects(): void {
  if (![...byProjectFile.keys()].every((path) => existsSync(path))) reload();
}

/** Makes a project file in the workspace folder if there is none. */
async function changeProject(
  uri: vscode.Uri | undefined,
  edit: (path: string) => Promise<void>,
): Promise<void> {
  reload();
  const { project, problem } = projectOf(uri);
  if (problem) throw new UserError(problem);
  const folder = folderOf(uri);
  if (folder?.scheme !== 'file' || !vscode.workspace.isTrusted)
    throw new UserError(`That is kept in ${PROJECT_FILE}, so open a folder that you trust.`);
  const path = project?.path ?? join(folder.fsPath, PROJECT_FILE);
  if (!project) await saveFile(path, '{}\n');
  await edit(path);
  reload();
}

function relativeTo(projectPath: string, file: string): string {
  return nameWithin(dirname(projectPath), file);
}

function reload(): void {
  const earlier = [...byPath];
  for (const states of [byPath, byProjectFile]) states.clear();
  const pairs = earlier.map(([start, before]) => [before, stateAt(start)]);
  const names = SETTINGS.filter((name) =>
    pairs.some(([before, after]) => !isEqual(before.project?.[name], after.project?.[name])),
  );
  const isSame = pairs.every(
    ([before, after]) =>
      before.problem === after.problem && before.project?.path === after.project?.path,
  );
  if (names.length > 0 || !isSame) changed.fire(names);
}

function stateAt(start: string): ProjectState {
  let state = byPath.get(start);
  if (!state) {
    const path = findProject(start);
    state = path ? (byProjectFile.get(path) ?? load(path)) : {};
    if (path) byProjectFile.set(path, state);
    byPath.set(start, state);
  }
  return state;
}

function load(path: string): ProjectState {
  try {
    return { project: readProject(path) };
  } catch (error) {
    if (error instanceof UserError) return { problem: error.message };
    throw error;
  }
}
