import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { DEFAULT_FIELD, readTexts } from '../../formats/input';
import { isTable } from '../../formats/registry';
import { log } from '../log';
import type { TextSource } from './makeProfile';

/** A dialog takes folders or files, since on Windows and Linux it cannot take both. */
export async function pickTexts(
  kind: 'folder' | 'files',
  title: string,
  near?: vscode.Uri,
): Promise<TextSource | undefined> {
  const uris = await vscode.window.showOpenDialog({
    title,
    defaultUri: near ?? vscode.workspace.workspaceFolders?.[0]?.uri,
    canSelectFolders: kind === 'folder',
    canSelectFiles: kind === 'files',
    canSelectMany: true,
  });
  return uris && textsAt(uris);
}

/** Asks which field holds a dataset's text, and gives nothing if the user backs out. */
export async function textsAt(uris: readonly vscode.Uri[]): Promise<TextSource | undefined> {
  if (uris.some(({ scheme }) => scheme !== 'file')) {
    throw new UserError('A profile is fitted on files that are on disk.');
  }
  const paths = uris.map(({ fsPath }) => fsPath);
  const field = paths.some((path) => isTable(path))
    ? await vscode.window.showInputBox({
        prompt: 'The field that holds the text',
        value: DEFAULT_FIELD,
      })
    : DEFAULT_FIELD;
  if (!field) return undefined;
  const folder = vscode.workspace.getWorkspaceFolder(uris[0])?.uri;
  return {
    name: basename(paths[0]).replace(/(?<=.)\..*/, ''),
    folder: folder ?? vscode.Uri.file(dirname(paths[0])),
    async *read() {
      let skipped = 0;
      const onMalformed = (message: string): void => {
        skipped++;
        log.warn(message);
      };
      yield* readTexts(paths, { field, onMalformed });
      if (skipped === 0) return;
      void vscode.window.showWarningMessage(
        `${count(skipped, 'document')} could not be read. Winnow's log says why.`,
      );
    },
  };
}
