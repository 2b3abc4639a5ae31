import * as vscode from 'vscode';
import { MARKDOWN, TEXT } from '../../formats/documents/text';
import { endingsOf } from '../../formats/registry';
import type { FileGroup } from '../../review/scan/workspaceScan';
import { readSettings } from '../settings';
import { scanSettings } from './scanSettings';

interface Manifest {
  contributes?: { languages?: { id: string; extensions?: string[] }[] };
}

const OWN_ENDINGS: Record<string, readonly string[] | undefined> = {
  plaintext: TEXT.endings,
  markdown: MARKDOWN.endings,
  // The other tables have no language of their own.
  jsonl: endingsOf('table'),
};

/** The files of a folder that are in a checked language, and that no exclude setting covers. */
export function fileGroups(
  { uri }: vscode.WorkspaceFolder,
  kept: ReadonlySet<string>,
): FileGroup[] {
  const { languages, exclude } = readSettings(uri);
  const hidden = ['files.exclude', 'search.exclude'].flatMap((name) =>
    Object.entries(vscode.workspace.getConfiguration(undefined, uri).get<object>(name, {}))
      .filter(([, isOn]) => isOn === true)
      .map(([glob]) => glob),
  );
  return languages.map((language) => ({
    ...scanSettings(uri, language, kept),
    folder: uri.fsPath,
    include: (OWN_ENDINGS[language] ?? contributedEndings(language)).map(
      (ending) => `**/*${ending}`,
    ),
    exclude: [...exclude, ...hidden],
    format: language === 'markdown' ? 'markdown' : 'text',
  }));
}

function contributedEndings(language: string): string[] {
  return vscode.extensions.all
    .flatMap(({ packageJSON }) => (packageJSON as Manifest).contributes?.languages ?? [])
    .flatMap(({ id, extensions = [] }) => (id === language ? extensions : []));
}
