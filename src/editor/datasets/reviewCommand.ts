import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { contains, rename } from '../../base/files';
import { isTable } from '../../formats/registry';
import { decisionsPath } from '../../review/decisions/decisionLog';
import type { PageMemory } from '../../review/messages/reviewPanel';
import { registerCommand, showFailure } from '../commands';
import { fileNameOf } from '../documents';
import type { Services } from '../services';
import { ReviewPanel } from './reviewPanel';

const VIEW_TYPE = 'winnow.review';

/** Keeps one panel per dataset, and brings panels back after a reload. */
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
    vscode.workspace.onDidRenameFiles(({ files }) =>
      showFailure(async () => {
        for (const { oldUri, newUri } of files) {
          const affected = [...reviews.values()].filter(({ dataset }) =>
            contains(oldUri.fsPath, dataset.fsPath),
          );
          for (const { panel } of affected) panel.dispose();
          await moveLog(oldUri, newUri);
          for (const { dataset } of affected) {
            const moved = join(newUri.fsPath, relative(oldUri.fsPath, dataset.fsPath));
            await vscode.commands.executeCommand('winnow.reviewDataset', vscode.Uri.file(moved));
          }
        }
      }),
    ),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel, memory?: PageMemory) {
        if (memory && !reviews.has(memory.dataset)) adopt(panel, vscode.Uri.parse(memory.dataset));
        else panel.dispose();
        return Promise.resolve();
      },
    }),
  );
}

async function moveLog(from: vscode.Uri, to: vscode.Uri): Promise<void> {
  const [old, moved] = [from, to].map(({ fsPath }) => decisionsPath(fsPath));
  if (from.scheme === 'file' && existsSync(old) && !existsSync(moved)) await rename(old, moved);
}

/** Uses the tab, because VS Code gives extensions no document for a very large file. */
async function chooseDataset(): Promise<vscode.Uri | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputText && isTable(input.uri.path)) return input.uri;
  const chosen = await vscode.window.showOpenDialog({
    title: 'Review Dataset',
    openLabel: 'Review',
  });
  return chosen?.[0];
}
