import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { tableFormatOf } from '../../formats/registry';
import type { PageMemory } from '../../review/messages/reviewPanel';
import { registerCommand } from '../commands';
import { fileNameOf } from '../documents';
import type { Services } from '../scanning/scans';
import { ReviewPanel } from './reviewPanel';

const VIEW_TYPE = 'winnow.review';

/** Keeps one panel to a dataset, and brings panels back after a reload. */
export function registerReviewCommand(services: Services): vscode.Disposable {
  const reviews = new Map<string, ReviewPanel>();
  const adopt = (panel: vscode.WebviewPanel, dataset: vscode.Uri): void => {
    const id = dataset.toString();
    reviews.set(id, new ReviewPanel(panel, dataset, services));
    panel.onDidDispose(() => reviews.delete(id));
  };

  return vscode.Disposable.from(
    registerCommand('winnow.reviewDataset', async (given?: unknown) => {
      const dataset = given instanceof vscode.Uri ? given : await chooseDataset();
      if (!dataset) return;
      if (dataset.scheme !== 'file') {
        throw new UserError('A dataset must be saved on disk to be reviewed.');
      }
      const open = reviews.get(dataset.toString());
      if (open) return open.panel.reveal();
      const title = `Review ${fileNameOf(dataset)}`;
      adopt(vscode.window.createWebviewPanel(VIEW_TYPE, title, vscode.ViewColumn.Active), dataset);
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel, memory?: PageMemory) {
        if (memory && !reviews.has(memory.dataset)) adopt(panel, vscode.Uri.parse(memory.dataset));
        else panel.dispose();
        return Promise.resolve();
      },
    }),
  );
}

/** The tab knows its file even when that is too large for extensions to be shown. */
async function chooseDataset(): Promise<vscode.Uri | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputText && tableFormatOf(input.uri.path)) return input.uri;
  const chosen = await vscode.window.showOpenDialog({
    title: 'Review Dataset',
    openLabel: 'Review',
  });
  return chosen?.[0];
}
