import * as vscode from 'vscode';
import type { TextSource } from './makeProfile';
import { pickTexts } from './pickTexts';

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
