import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { registerCommand } from './commands';

/** Opens an untitled copy, so that stripping it leaves the bundled file alone. */
export function registerSample(context: vscode.ExtensionContext): vscode.Disposable {
  return registerCommand('winnow.openSample', async () => {
    const content = await readFile(context.asAbsolutePath('samples/article.md'), 'utf8');
    const sample = await vscode.workspace.openTextDocument({ language: 'markdown', content });
    await vscode.window.showTextDocument(sample, vscode.ViewColumn.Beside);
  });
}
