import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { ReviewClient, type ReviewEvent } from '../../review/client';
import type { ScanSettings } from '../../review/scan/scanDataset';
import { log } from '../log';
import { projectOf } from '../project';
import { askedBy, fieldSetting, requireSettings } from '../settings';

/** Starts the process that reads datasets and workspaces, with its output going to the log. */
export function startReviewProcess(
  context: vscode.ExtensionContext,
  onEvent: (event: ReviewEvent) => void,
): ReviewClient {
  return new ReviewClient(context.asAbsolutePath('dist/review.js'), (event) =>
    event.type === 'log' ? log.info(event.line) : onEvent(event),
  );
}

/** The settings that a file would have if it were open. */
export function scanSettings(
  uri: vscode.Uri,
  languageId: string,
  kept: ReadonlySet<string>,
): ScanSettings {
  const scope = { uri, languageId };
  const settings = requireSettings(scope);
  const { threshold, kinds, drop, exclude } = settings;
  const { project } = projectOf(uri);
  const root = (vscode.workspace.getWorkspaceFolder(uri)?.uri ?? uri).fsPath;
  const { method, bodyOnly } = askedBy(settings);
  return {
    method,
    bodyOnly,
    threshold,
    kinds,
    kept,
    drop,
    excludes: [
      { root, globs: exclude },
      ...(project ? [{ root: dirname(project.path), globs: project.exclude }] : []),
    ],
    field: fieldSetting(uri),
    encoding: encodingSetting(scope),
  };
}

export function encodingSetting(scope: vscode.ConfigurationScope): string {
  return vscode.workspace
    .getConfiguration('files', scope)
    .get('encoding', 'utf8')
    .replace(/bom$/, '');
}

/** The readers name the command line's options, for which the editor has settings. */
export function inEditorTerms(message: string): string {
  return message
    .replace(/give --encoding\b/gi, 'choose the encoding')
    .replace(/--encoding\b/g, 'Choose Encoding in Review Dataset')
    .replace('one with --field', 'one of');
}
