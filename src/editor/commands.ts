import * as vscode from 'vscode';
import { isCancellation, logFailure } from './log';

/** Registers a command whose failure is shown as one message and whose cancellation is silent. */
export function registerCommand<Args extends unknown[]>(
  id: string,
  run: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, (...args: Args) => showFailure(() => run(...args)));
}

export async function showFailure(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) void vscode.window.showErrorMessage(logFailure(error));
  }
}

/** Confirms a change without interrupting. */
export function showBriefly(message: string): void {
  vscode.window.setStatusBarMessage(`Winnow: ${message}`, 6000);
}
