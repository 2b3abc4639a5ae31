import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../base/errors';
import { EDITOR_MAX_CHARACTERS } from '../base/limits';
import { withCommas } from '../base/wording';
import { EMAIL } from '../formats/documents/email';
import { MHTML } from '../formats/documents/mhtml';
import { formatOfFile, isTable } from '../formats/registry';
import { JSONL } from '../formats/rows/jsonl';
import { TEXT_FORMATS, type TextFormat } from '../text/formats';
import { isExcludedByProject } from './project';
import { readSettings } from './settings';

/** Leaves out output channels, old revisions and other text that the user is not editing. */
export const EDITABLE: vscode.DocumentFilter[] = [
  'file',
  'untitled',
  'vscode-remote',
  'vscode-vfs',
].map((scheme) => ({ scheme }));

export const DOCUMENT_CHANGED = 'The document changed in the meantime, so Winnow left it as it is.';

export function isEditable(document: vscode.TextDocument): boolean {
  return vscode.languages.match(EDITABLE, document) > 0;
}

/** Whether the settings ask for this document to be checked without a command. */
export function isWatched(document: vscode.TextDocument): boolean {
  if (!isEditable(document) || whyUnscannable(document) || isExcludedByProject(document.uri)) {
    return false;
  }
  // A CSV file opens as plain text, and is not prose.
  if (isTable(document.uri.path) && !isJsonLines(document)) return false;
  const { enable, languages, exclude } = readSettings(document);
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  const excluded = exclude.map((glob) => ({
    pattern: folder ? new vscode.RelativePattern(folder, glob) : glob,
  }));
  return (
    enable && languages.includes(document.languageId) && !vscode.languages.match(excluded, document)
  );
}

export function fileNameOf({ path }: vscode.Uri): string {
  return posix.basename(path);
}

export function formatOf(document: vscode.TextDocument): TextFormat {
  const { textFormat = 'text' } = formatOfFile(document.uri.path);
  // The language mode chooses only between plain text and Markdown.
  if (!TEXT_FORMATS[textFormat].allowsInsertions) return textFormat;
  return document.languageId === 'markdown' ? 'markdown' : 'text';
}

/** Says why the document cannot be scanned in the editor, where stripping would corrupt it. */
export function whyUnscannable({ languageId, uri }: vscode.TextDocument): string | undefined {
  if (languageId === 'html' || formatOfFile(uri.path) === MHTML) {
    return 'Winnow does not edit HTML. Run Open as Clean Markdown on this page.';
  }
  return formatOfFile(uri.path) === EMAIL
    ? 'The text of an e-mail is encoded in its file. Run "winnow clean" on it, on the command line.'
    : undefined;
}

export function isJsonLines({ languageId, uri }: vscode.TextDocument): boolean {
  return languageId === 'jsonl' || formatOfFile(uri.path) === JSONL;
}

export function refuseOversized(length: number): void {
  if (length <= EDITOR_MAX_CHARACTERS) return;
  throw new UserError(
    `The text is longer than the editor's limit of ${withCommas(EDITOR_MAX_CHARACTERS)} ` +
      'characters. Run "winnow scan" or "winnow clean" on the command line instead, or Review Dataset on a dataset.',
  );
}
