import type * as vscode from 'vscode';

/** Undoes a strip or a keep. Returns false if the user has already undone it in another way. */
type Undo = () => Promise<boolean>;

const MOST_STEPS = 200;

/** The panel has its own undo history, because the editor's includes typing and lacks keeps. */
const histories = new WeakMap<vscode.TextDocument, Undo[]>();

export function rememberUndo(document: vscode.TextDocument, undo: Undo): void {
  histories.set(document, [...(histories.get(document) ?? []), undo].slice(-MOST_STEPS));
}

/** Returns false if there was nothing to undo. */
export async function undoLast(document: vscode.TextDocument): Promise<boolean> {
  for (let undo; (undo = histories.get(document)?.pop());) if (await undo()) return true;
  return false;
}
