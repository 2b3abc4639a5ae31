import * as vscode from 'vscode';
import { count } from '../base/wording';
import { registerCommand, showBriefly } from './commands';
import type { KeptSentences } from './keptSentences';

export function registerKeptList(kept: KeptSentences): vscode.Disposable {
  return registerCommand('winnow.manageKept', async () => {
    await kept.load();
    if (kept.keys.size === 0) {
      void vscode.window.showInformationMessage('You have not kept any sentence yet.');
      return;
    }
    // A quick pick would draw "$(name)" as an icon.
    const items = [...kept.keys].reverse().map((key) => ({
      key,
      label: key.replaceAll('$(', '\\$('),
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: 'Kept sentences',
      placeHolder: 'Tick the sentences that Winnow may flag again',
      canPickMany: true,
    });
    if (!picked?.length) return;
    await kept.remove(picked.map(({ key }) => key));
    showBriefly(`no longer keeping ${count(picked.length, 'sentence')}.`);
  });
}
