import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../../scripts/editor/workbench';
import type { WinnowApi } from '../../src/editor/extension';

export { eventually };
export const execute = vscode.commands.executeCommand;

/** What the extension told the user, and the button that the next question is answered with. */
export const dialogs = { messages: [] as string[], answer: undefined as string | undefined };

const { showQuickPick } = vscode.window;

/** Lets quick picks appear on screen, until the test ends. */
export function showQuickPicks(): void {
  Object.assign(vscode.window, { showQuickPick });
}

export function watchMessages(): void {
  const record = async (message: string, ...buttons: unknown[]) => {
    dialogs.messages.push(message);
    return buttons.find((button) => button === dialogs.answer);
  };
  Object.assign(vscode.window, {
    showInformationMessage: record,
    showWarningMessage: record,
    showErrorMessage: record,
    showQuickPick: async (items: unknown[]) => items,
  });
}

/** Leaves the next information message open, and returns the function that answers it. */
export function holdNextMessage(): (button: string) => void {
  let answer: (button: string) => void;
  const answered = new Promise((resolve) => (answer = resolve));
  const showInformationMessage = (...words: string[]) => {
    watchMessages();
    dialogs.messages.push(words.join(' | '));
    return answered;
  };
  Object.assign(vscode.window, { showInformationMessage });
  return answer!;
}

const changedSettings = new Set<string>();

export async function configure(name: string, value: unknown): Promise<void> {
  changedSettings.add(name);
  await vscode.workspace.getConfiguration().update(name, value, true);
}

export async function resetEditor(): Promise<void> {
  watchMessages();
  const { tabGroups } = vscode.window;
  while (tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    const isEmpty = !tabGroups.activeTabGroup.activeTab;
    await execute(`workbench.action.${isEmpty ? 'focusNextGroup' : 'revertAndCloseActiveEditor'}`);
  }
  for (const name of changedSettings) await configure(name, undefined);
  changedSettings.clear();
  // Every item gets picked, so this releases all kept sentences.
  await execute('winnow.manageKept');
  Object.assign(dialogs, { messages: [], answer: undefined });
}

/** Waits for the parts of VS Code that start late, and that tests rely on. */
export async function startEditor(): Promise<void> {
  watchMessages();
  // Until it has started, a pasted image is not saved and a request for code actions may be cancelled.
  await vscode.extensions.getExtension('vscode.markdown-language-features')!.activate();
  // The steps of a save, such as code actions, are registered only once the window is idle.
  await configure('files.insertFinalNewline', true);
  const editor = await openFile('No final newline', 'log');
  await eventually(async () => {
    await execute('workbench.action.files.save');
    assert.match(onDisk(editor), /\n$/);
  });
  await resetEditor();
}

export function winnow(): Thenable<WinnowApi> {
  return vscode.extensions.getExtension<WinnowApi>('winnow.winnow-text')!.activate();
}

export function inWorkspace(name: string): string {
  return join(vscode.workspace.workspaceFolders![0].uri.fsPath, name);
}

export async function openFile(text: string, extension = 'txt'): Promise<vscode.TextEditor> {
  await winnow();
  const folder = vscode.workspace.workspaceFolders![0].uri;
  const uri = vscode.Uri.joinPath(folder, `${randomUUID()}.${extension}`);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  // Not the active column: after a click in a webview beside it, the file would cover the webview.
  return vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
}

/** Opens a file and waits until the scan that opening starts has flagged something. */
export async function openFlagged(text: string, extension?: string): Promise<vscode.TextEditor> {
  const editor = await openFile(text, extension);
  await eventually(() => assert.notDeepEqual(diagnosticsOf(editor), []));
  return editor;
}

export function diagnosticsOf({ document }: vscode.TextEditor): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source === 'winnow');
}

/** The text of each finding now. Diagnostics, decorations and the panel follow a moment later. */
export function flagged(editor: vscode.TextEditor): string[] {
  const { exports } = vscode.extensions.getExtension<WinnowApi>('winnow.winnow-text')!;
  return exports.findingsIn(editor.document).map((range) => editor.document.getText(range));
}

export function rangeOf({ document }: vscode.TextEditor, text: string): vscode.Range {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `The document lacks "${text}".`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

export function select(editor: vscode.TextEditor, text: string): void {
  const { start, end } = rangeOf(editor, text);
  editor.selection = new vscode.Selection(start, end);
}

export async function insert(
  editor: vscode.TextEditor,
  offset: number,
  text: string,
): Promise<void> {
  assert.ok(await editor.edit((edit) => edit.insert(editor.document.positionAt(offset), text)));
}

export async function fixesAt(editor: vscode.TextEditor, text: string, kind = 'quickfix') {
  const { uri } = editor.document;
  const range = rangeOf(editor, text);
  const actions = await execute<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    range,
    kind,
  );
  return actions.filter(({ command }) => command?.command.includes('winnow.'));
}

/** Asks for a quick fix now, and returns the function that applies it. */
export async function requestFix(editor: vscode.TextEditor, text: string, title: RegExp) {
  // The editor cancels the request if another extension registers a provider meanwhile.
  const { command, arguments: args = [] } = await eventually(async () => {
    const fix = (await fixesAt(editor, text)).find((action) => title.test(action.title));
    return fix?.command ?? assert.fail(`No fix matches ${title} at "${text}".`);
  });
  return () => execute(command, ...args);
}

export async function applyFix(
  editor: vscode.TextEditor,
  text: string,
  title: RegExp,
): Promise<void> {
  await (
    await requestFix(editor, text, title)
  )();
}

export async function hoverAt(editor: vscode.TextEditor, text: string): Promise<string> {
  const position = rangeOf(editor, text).start.translate(0, 1);
  const hovers = await execute<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    editor.document.uri,
    position,
  );
  return hovers
    .flatMap(({ contents }) => contents as vscode.MarkdownString[])
    .map(({ value }) => value)
    .join('\n');
}

export async function undo(editor: vscode.TextEditor): Promise<void> {
  const { version } = editor.document;
  await vscode.window.showTextDocument(editor.document);
  await execute('undo');
  await eventually(() => assert.notEqual(editor.document.version, version));
}

/** Appends the text a few letters at a time. */
export const type = async (editor: vscode.TextEditor, text: string) => {
  for (const letters of text.match(/\n|.{1,8}/g)!)
    await insert(editor, editor.document.getText().length, letters);
};

export const onDisk = ({ document }: vscode.TextEditor) =>
  readFileSync(document.uri.fsPath, 'utf8');
