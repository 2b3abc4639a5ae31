import { homedir } from 'node:os';
import * as vscode from 'vscode';
import * as z from 'zod';
import { UserError } from '../base/errors';
import type { Proxying } from '../base/network';
import type { Asked } from '../engine/asked';
import { DEFAULT_FIELD } from '../formats/input';
import type { PathSettings } from '../review/settings';
import { DEVICES } from '../runtime/devices/devices';
import { KINDS, PRESETS, type Threshold } from '../scoring/analysis';
import type { DropRules } from '../scoring/dropRules';
import { METHODS, TRAITS } from '../scoring/methods';
import { onDidChangeProject, projectSettings, writeProjectSetting } from './project';

const choice = <const T extends readonly string[]>(values: T): z.ZodEnum<{ [V in T[number]]: V }> =>
  z.enum(values).describe(`one of ${values.join(', ')}`);
const toggle = z.boolean().describe('true or false');

const SCHEMAS = {
  enable: toggle,
  run: choice(['onType', 'onSave', 'manual']),
  languages: z.array(z.string()).describe('a list of language identifiers'),
  exclude: z.array(z.string()).describe('a list of glob patterns'),
  threshold: z
    .union([z.enum(PRESETS), z.number().min(0).max(1)])
    .describe(`a number from 0 to 1, or one of ${PRESETS.join(', ')}`),
  kinds: z.array(z.enum(KINDS)).describe(`a list drawn from ${KINDS.join(', ')}`),
  tidy: toggle,
  bodyOnly: toggle,
  frontMatter: toggle,
  diagnostics: toggle,
  severity: choice(['error', 'warning', 'information', 'hint']),
  heatMap: toggle,
  method: choice(METHODS),
  profile: z.string().describe('a name or a path'),
  tuning: z.string().describe('a path'),
  encoder: z.string().describe('a hub id or a path'),
  device: choice(DEVICES),
  threads: z.int().min(0).describe('a whole number, 0 or more'),
  cudaLibraryPath: z.string().describe('a path'),
};

type Values = { [Name in keyof typeof SCHEMAS]: z.infer<(typeof SCHEMAS)[Name]> };

interface Settings extends Values {
  /** From the project file. */
  drop?: DropRules;
  /** Describes an invalid setting. It reads as its default, and nothing is scanned meanwhile. */
  problem?: string;
}

/** What `settingsFor` gave for each open file when it was last scanned. */
export const pathSettings = new WeakMap<vscode.ConfigurationScope, PathSettings>();

/** A threshold settled in a review wins over the project file, which wins over the editor's settings. */
export function readSettings(scope?: vscode.ConfigurationScope): Settings {
  const settings = {
    ...readEditorSettings(scope),
    ...projectSettings(scope instanceof vscode.Uri ? scope : scope?.uri),
  };
  const settled = scope && pathSettings.get(scope)?.rulesFor().settledThreshold;
  return { ...settings, threshold: settled ?? settings.threshold };
}

export function readEditorSettings(scope?: vscode.ConfigurationScope): Settings {
  const configuration = vscode.workspace.getConfiguration('winnow', scope);
  const values: Record<string, unknown> = {};
  let problem: string | undefined;
  for (const [name, schema] of Object.entries(SCHEMAS)) {
    const parsed = schema.safeParse(configuration.get(name));
    values[name] = parsed.success ? parsed.data : configuration.inspect(name)?.defaultValue;
    if (!parsed.success) problem ??= `The setting winnow.${name} must be ${schema.description}.`;
  }
  return { ...(values as Values), problem };
}

/** Like `readSettings`, but throws if a setting is invalid. */
export function requireSettings(scope: vscode.ConfigurationScope): Settings {
  const settings = readSettings(scope);
  if (settings.problem) throw new UserError(settings.problem);
  return settings;
}

/** Drops `bodyOnly` under a method that assigns no roles, so switching methods never fails. */
export function askedBy({ method, tidy, bodyOnly }: Asked): Asked {
  return { method, tidy, bodyOnly: Boolean(bodyOnly && TRAITS[method].tellsRoles) };
}

export function proxySettings(): Proxying {
  const http = vscode.workspace.getConfiguration('http');
  return {
    proxy: http.get<string>('proxy') || undefined,
    noProxy: http.get<string[]>('noProxy')?.join() || undefined,
  };
}

/** The field that holds a dataset's text. */
export function fieldSetting(uri: vscode.Uri): string {
  return String(
    vscode.workspace.getConfiguration('winnow', uri).get<string>('field') || DEFAULT_FIELD,
  );
}

/** Writes to wherever the current value comes from, as a broader level would have no effect. */
export async function writeSetting<Name extends keyof Values>(
  name: Name,
  value: Values[Name],
  document?: vscode.TextDocument,
): Promise<void> {
  if (name === 'threshold' && document && (await settleAgain(document, value as Threshold))) return;
  if (await writeProjectSetting(name, value, document?.uri)) return;
  const configuration = vscode.workspace.getConfiguration('winnow', document);
  const levels = configuration.inspect(name);
  const { Global, Workspace } = vscode.ConfigurationTarget;
  // With a single folder, write to the workspace: window-scoped settings cannot be set on a folder.
  const WorkspaceFolder = vscode.workspace.workspaceFile
    ? vscode.ConfigurationTarget.WorkspaceFolder
    : Workspace;
  const candidates = [
    [levels?.workspaceFolderLanguageValue, WorkspaceFolder, true],
    [levels?.workspaceLanguageValue, Workspace, true],
    [levels?.globalLanguageValue, Global, true],
    [levels?.workspaceFolderValue, WorkspaceFolder, false],
    [levels?.workspaceValue, Workspace, false],
  ] as const;
  const [, target = Global, inLanguage = false] =
    candidates.find(([current]) => current !== undefined) ?? [];
  await configuration.update(name, value, target, inLanguage);
}

/** If a review's threshold is in force, saves the new one in the review and returns true. */
async function settleAgain(document: vscode.TextDocument, threshold: Threshold): Promise<boolean> {
  const settings = pathSettings.get(document);
  if (settings?.rulesFor().settledThreshold === undefined) return false;
  if (typeof threshold !== 'number')
    throw new UserError(
      'This file’s threshold was settled in a review. Move the slider to change it.',
    );
  const { size } = await vscode.workspace.fs.stat(document.uri);
  await settings.review.record(
    { type: 'threshold', threshold, ...(await settings.identify()) },
    size,
  );
  return true;
}

export function onDidChangeSettings(
  names: readonly (keyof Values)[],
  listener: () => void,
): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (names.some((name) => event.affectsConfiguration(`winnow.${name}`))) listener();
    }),
    onDidChangeProject((changed) => {
      if (names.some((name) => changed.includes(name))) listener();
    }),
  );
}

/** The base folder for relative paths in settings. An untrusted workspace is never used. */
export function settingsBase(): string {
  const { isTrusted, workspaceFolders } = vscode.workspace;
  return (isTrusted ? workspaceFolders?.[0]?.uri.fsPath : undefined) ?? homedir();
}
