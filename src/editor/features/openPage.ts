import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { CLI_MAX_BYTES } from '../../base/limits';
import { HTML } from '../../formats/documents/html';
import { formatOfFile } from '../../formats/registry';
import { registerCommand } from '../commands';
import { activeDocument, fileNameOf, refuseOversized } from '../documents';
import type { Scans } from '../scanning/scans';
import { tellFindings } from './documentCommands';

const CHOOSE_PAGE = 'Open an HTML file first, or right-click one in the Explorer.';

/** Converts a page into a new document and marks its noise. The page is never changed. */
export function registerOpenPage(scans: Scans): vscode.Disposable {
  return registerCommand('winnow.openAsCleanMarkdown', async (given?: unknown) => {
    const uri = given instanceof vscode.Uri ? given : activeDocument()?.uri;
    if (!uri) throw new UserError(CHOOSE_PAGE);
    const { convertHtml } = await import('../../formats/documents/html/convert');
    const { text, markup } = convertHtml(await readPage(uri));
    if (text === '') throw new UserError(`${fileNameOf(uri)} has no text outside its scripts.`);
    refuseOversized(text.length);
    const copy = await vscode.workspace.openTextDocument({ language: 'markdown', content: text });
    scans.open(copy).setPage({ text, markup });
    await vscode.window.showTextDocument(copy);
    tellFindings(await scans.open(copy).finalView());
  });
}

/** From the bytes unless there are unsaved changes, as the editor ignores a page's declared charset. */
async function readPage(uri: vscode.Uri): Promise<string> {
  const open = vscode.workspace.textDocuments.find((each) => String(each.uri) === String(uri));
  if (open?.languageId !== 'html' && formatOfFile(uri.path) !== HTML) {
    throw new UserError(CHOOSE_PAGE);
  }
  if (open?.isDirty || open?.isUntitled) return open.getText();
  if ((await vscode.workspace.fs.stat(uri)).size > CLI_MAX_BYTES) {
    throw new UserError(`${fileNameOf(uri)} is over the limit of ${CLI_MAX_BYTES / 1e6} MB.`);
  }
  const { decodePage } = await import('../../formats/documents/html/charset');
  return decodePage(await vscode.workspace.fs.readFile(uri), fileNameOf(uri));
}
