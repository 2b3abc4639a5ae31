import * as vscode from 'vscode';
import { UserError } from '../base/errors';
import { fileNameOf, isEditable } from './documents';

/** The URI scheme of previews. A preview's query is the URI of its source document. */
export const PREVIEW_SCHEME = 'winnow-preview';

let lastEdited: vscode.TextDocument | undefined;

export function followEditors(): vscode.Disposable {
  const note = (editor?: vscode.TextEditor): void => {
    if (editor && isEditable(editor.document)) lastEdited = editor.document;
  };
  note(vscode.window.activeTextEditor);
  return vscode.window.onDidChangeActiveTextEditor(note);
}

/** The active editor or, if the focus is elsewhere (a walkthrough, say), a visible one. */
function activeEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor: active, visibleTextEditors } = vscode.window;
  if (active && isEditable(active.document)) return active;
  const visible = visibleTextEditors.filter(({ document }) => isEditable(document));
  return visible.find(({ document }) => document === lastEdited) ?? visible.at(0);
}

/** The document being edited, or the source of the active Preview Without Noise. */
export function activeDocument(): vscode.TextDocument | undefined {
  const front = vscode.window.activeTextEditor?.document.uri;
  if (front?.scheme !== PREVIEW_SCHEME) return activeEditor()?.document;
  return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === front.query);
}

/** Like `activeDocument`, but a Markdown preview tab also stands for its source. */
export function describedDocument(): vscode.TextDocument | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  const isRendered =
    tab?.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith('markdown.preview');
  const candidates = isRendered ? [lastEdited, ...vscode.workspace.textDocuments] : [];
  // A Markdown preview tab identifies its document only by its label.
  const rendered = candidates.find(
    (document) =>
      document &&
      !document.isClosed &&
      isEditable(document) &&
      tab!.label.endsWith(` ${fileNameOf(document.uri)}`),
  );
  return rendered ?? activeDocument();
}

export function requireEditor(): vscode.TextEditor {
  const editor = activeEditor();
  if (editor) return editor;
  throw new UserError('Open a text or Markdown document first.');
}

export function requireDocument(): vscode.TextDocument {
  return activeDocument() ?? requireEditor().document;
}

export function editorsOf(document: vscode.TextDocument): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** Gives the document the focus, in the editor that already shows it if there is one. */
export function showInEditor(document: vscode.TextDocument): Thenable<vscode.TextEditor> {
  return vscode.window.showTextDocument(document, editorsOf(document).at(0)?.viewColumn);
}

/** Menus and quick fixes pass a URI. The palette and key bindings mean the active document. */
export async function documentFor(uri: unknown): Promise<vscode.TextDocument> {
  return uri instanceof vscode.Uri ? vscode.workspace.openTextDocument(uri) : requireDocument();
}
