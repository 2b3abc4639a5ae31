import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { readTexts } from '../../formats/input';
import { DEFAULT_FIELD, tableFormatOf } from '../../formats/registry';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { log } from '../log';

export interface TextSource {
  name: string;
  /** Where the dialogs open. */
  folder: vscode.Uri;
  read(signal: AbortSignal): Iterable<SourceText> | AsyncIterable<SourceText>;
}

interface Choice extends vscode.QuickPickItem {
  background?: string;
  pick?: 'folder' | 'files';
}

const SHIPPED: Choice[] = [
  { label: 'Web page noise', description: 'menus, notices and teasers', background: 'pages' },
  { label: 'C4', description: 'prose from all over the web, as in the paper', background: 'c4' },
];
const OWN: Choice[] = [
  { label: 'A folder…', description: 'of your own noise, or of general text', pick: 'folder' },
  { label: 'Files or a dataset…', pick: 'files' },
];
const NONE: Choice = { label: 'No background', description: 'finds less' };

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
  const field = paths.some((path) => tableFormatOf(path))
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

/** Gives nothing if the user backs out. The shipped backgrounds fit only the bundled encoder. */
export async function chooseBackground(
  near: vscode.Uri,
  hasOwnEncoder: boolean,
): Promise<{ background?: string | TextSource } | undefined> {
  const choice = await vscode.window.showQuickPick(
    hasOwnEncoder ? [...OWN, NONE] : [...SHIPPED, ...OWN],
    { title: 'Fit a Profile', placeHolder: 'What should the clean text be told apart from?' },
  );
  if (!choice?.pick) return choice;
  const background = await pickTexts(choice.pick, 'Choose the Background Text', near);
  return background && { background };
}
