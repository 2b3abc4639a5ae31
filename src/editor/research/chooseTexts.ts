import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { DEFAULT_FIELD, readTexts } from '../../formats/input';
import { isTable } from '../../formats/registry';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { answerTo } from '../commands';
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
): Promise<TextSource> {
  const uris = await answerTo(
    vscode.window.showOpenDialog({
      title,
      defaultUri: near ?? vscode.workspace.workspaceFolders?.[0]?.uri,
      canSelectFolders: kind === 'folder',
      canSelectFiles: kind === 'files',
      canSelectMany: true,
    }),
  );
  return textsAt(uris);
}

/** Asks which field holds a dataset's text. */
export async function textsAt(uris: readonly vscode.Uri[]): Promise<TextSource> {
  if (uris.some(({ scheme }) => scheme !== 'file')) {
    throw new UserError('A profile is fitted on files that are on disk.');
  }
  const paths = uris.map(({ fsPath }) => fsPath);
  const field = paths.some((path) => isTable(path)) ? await askField() : DEFAULT_FIELD;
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

/** An empty answer counts as backing out. */
async function askField(): Promise<string> {
  const options = { prompt: 'The field that holds the text', value: DEFAULT_FIELD };
  return answerTo((await vscode.window.showInputBox(options)) || undefined);
}

/** Undefined means no background. The shipped ones work only with the bundled encoder. */
export async function chooseBackground(
  near: vscode.Uri,
  hasOwnEncoder: boolean,
): Promise<string | TextSource | undefined> {
  const choices = hasOwnEncoder ? [...OWN, NONE] : [...SHIPPED, ...OWN];
  const placeHolder = 'What should the clean text be told apart from?';
  const { pick, background } = await answerTo(
    vscode.window.showQuickPick(choices, { title: 'Fit a Profile', placeHolder }),
  );
  return pick ? pickTexts(pick, 'Choose the Background Text', near) : background;
}
