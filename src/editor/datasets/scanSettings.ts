import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { DEFAULT_FIELD } from '../../formats/input';
import type { ScanSettings } from '../../review/scan/scanDataset';
import { readSettings } from '../settings';

export const FIELD_SETTING = 'winnow.field';

export function fieldSetting(uri: vscode.Uri): string {
  return String(
    vscode.workspace.getConfiguration(undefined, uri).get<string>(FIELD_SETTING) || DEFAULT_FIELD,
  );
}

/** The settings that a file would have if it were open. */
export function scanSettings(
  uri: vscode.Uri,
  languageId: string,
  kept: ReadonlySet<string>,
): ScanSettings {
  const scope = { uri, languageId };
  const { method, threshold, kinds, problem } = readSettings(scope);
  if (problem) throw new UserError(problem);
  const encoding = vscode.workspace.getConfiguration('files', scope).get('encoding', 'utf8');
  return {
    method,
    threshold,
    kinds,
    kept,
    field: fieldSetting(uri),
    encoding: encoding.replace(/bom$/, ''),
  };
}

/** The readers name the command line's options, for which the editor has settings. */
export function inEditorTerms(message: string): string {
  return message
    .replace(/(?:give )?--encoding\b/gi, (found) =>
      found.startsWith('-') ? 'files.encoding' : 'set files.encoding to',
    )
    .replace('one with --field', 'one of');
}
