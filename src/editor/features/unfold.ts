import { range } from 'es-toolkit';
import * as vscode from 'vscode';
import type { Span } from '../../text/span';
import { toRange } from '../ranges';

/** VS Code has no API for folds. The only sign of one is a gap in the visible ranges. */
const seenFolded = new WeakSet<vscode.TextDocument>();

export function noteFolded(document: vscode.TextDocument): void {
  seenFolded.add(document);
}

export function watchFolds(): vscode.Disposable {
  const note = ({ document, visibleRanges }: vscode.TextEditor): void => {
    if (visibleRanges.length > 1) noteFolded(document);
  };
  vscode.window.visibleTextEditors.forEach(note);
  return vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => note(textEditor));
}

/**
 * Call before deleting `spans`. When folded lines are deleted, the editor folds whatever moves into
 * their place, which is often the article.
 */
export async function unfold(document: vscode.TextDocument, spans: readonly Span[]): Promise<void> {
  if (!seenFolded.has(document) || vscode.window.activeTextEditor?.document !== document) return;
  const selectionLines = spans.flatMap((span) => {
    const { start, end } = toRange(document, span);
    return range(start.line, end.character === 0 ? end.line : end.line + 1);
  });
  await vscode.commands.executeCommand('editor.unfold', { levels: 1, selectionLines });
}
