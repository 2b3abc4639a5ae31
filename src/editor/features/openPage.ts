import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { isWebAddress } from '../../base/files';
import { CLI_MAX_BYTES } from '../../base/limits';
import { HTML, htmlPiece } from '../../formats/documents/html';
import { MHTML, mhtmlPiece } from '../../formats/documents/mhtml';
import { draftNote } from '../../formats/documents/note';
import { PDF, pdfPiece } from '../../formats/documents/pdf';
import { fetchedPiece } from '../../formats/documents/web';
import { completeMetadata } from '../../formats/metadata/complete';
import { convertPiece } from '../../formats/pages';
import { formatOfFile } from '../../formats/registry';
import { fileRow, type Piece, type TextRow } from '../../formats/row';
import { reportFindings } from '../../scoring/findings';
import { shifted } from '../../text/span';
import { activeDocument } from '../activeDocument';
import { answerTo, registerCommand, runQuietly, tellFindings } from '../commands';
import { fileNameOf, refuseOversized } from '../documents';
import { OpenNote } from '../scanning/openNote';
import type { Services } from '../services';
import { askedBy, proxySettings, readSettings } from '../settings';

const CHOOSE_PAGE = 'Open an HTML, MHTML or PDF file first, or right-click one in the Explorer.';
const READERS = new Map([
  [HTML, htmlPiece],
  [MHTML, mhtmlPiece],
  [PDF, pdfPiece],
]);
const pageOptions = { withMetadata: true };

/** Converts a saved or a fetched page into a new document, and marks its noise. The page is never changed. */
export function registerOpenPage(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.openAsCleanMarkdown', async (given?: unknown) => {
      const uri = given instanceof vscode.Uri ? given : frontFile();
      if (!uri) throw new UserError(CHOOSE_PAGE);
      await openPage(services, fileNameOf(uri), () => readFile(uri));
    }),
    registerCommand('winnow.clipWebPage', async (given?: unknown) => {
      const path = withScheme(typeof given === 'string' ? given : await askForAddress());
      const { download } = await import('../../formats/documents/web/download');
      await openPage(services, URL.canParse(path) ? new URL(path).host : path, async (signal) =>
        fetchedPiece(await download(path, { ...proxySettings(), signal }), { path, pageOptions }),
      );
    }),
  );
}

async function openPage(
  services: Services,
  name: string,
  read: (signal: AbortSignal) => Promise<Piece>,
): Promise<void> {
  const { row, note } = await runQuietly(`Reading ${name}`, async (signal) => {
    const row = (await convertPiece(await read(signal))).row as TextRow;
    if (row.text === '') throw new UserError(`${name} has no text outside its scripts.`);
    refuseOversized(row.text.length);
    const note = readSettings().frontMatter ? await noteOf(row, services, signal) : undefined;
    signal.throwIfAborted();
    return { row, note };
  });
  const text = note?.text ?? row.text;
  const language = row.format === 'markdown' ? 'markdown' : 'plaintext';
  const document = await vscode.workspace.openTextDocument({ language, content: text });
  const scan = services.scans.open(document);
  const markup = shifted(row.markup ?? [], text.length - row.text.length);
  if (row.markup) scan.setPage({ text, markup }, note);
  await vscode.window.showTextDocument(document);
  for (const { message } of row.notices ?? []) void vscode.window.showWarningMessage(message);
  tellFindings(await scan.finalView());
}

/** Does what `clean --front-matter --tidy` does, but leaves the removing to the user. */
async function noteOf(
  row: TextRow,
  { engine, kept }: Services,
  signal: AbortSignal,
): Promise<OpenNote> {
  const { text, format, markup, layout } = row;
  const settings = readSettings();
  const asked = { ...askedBy(settings), tidy: true };
  const request = { ...asked, text, format, markup, layout };
  const analysis = await engine.client.analyze(request, { signal });
  const page = { ...row, metadata: completeMetadata(row, analysis.sentences) };
  await kept.load();
  const report = reportFindings(text, analysis, { ...settings, kept: kept.keysFor() });
  return new OpenNote(page, draftNote(page, analysis.sentences, report, asked));
}

/** The file in the active tab. A PDF's tab is not a text editor. */
function frontFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isFile = input instanceof vscode.TabInputCustom || input instanceof vscode.TabInputText;
  return isFile && READERS.has(formatOfFile(input.uri.path)) ? input.uri : activeDocument()?.uri;
}

/** Reads from disk unless there are unsaved changes, as VS Code ignores a page's own charset. */
async function readFile(uri: vscode.Uri): Promise<Piece> {
  const path = fileNameOf(uri);
  const open = vscode.workspace.textDocuments.find((each) => String(each.uri) === String(uri));
  const isHtml = open?.languageId === 'html';
  const read = READERS.get(formatOfFile(path)) ?? (isHtml ? htmlPiece : undefined);
  if (!read) throw new UserError(CHOOSE_PAGE);
  if (read === htmlPiece && (open?.isDirty || open?.isUntitled)) {
    const text = open.getText();
    const page = { size: text.length, options: pageOptions, isRequired: true };
    return { bytes: Buffer.alloc(0), row: fileRow(path, { text, format: 'text' }), page };
  }
  if ((await vscode.workspace.fs.stat(uri)).size > CLI_MAX_BYTES) {
    throw new UserError(`${path} is over the limit of ${CLI_MAX_BYTES / 1e6} MB.`);
  }
  return read(Buffer.from(await vscode.workspace.fs.readFile(uri)), { path, pageOptions });
}

/** Offers the address on the clipboard, if that is what it holds. */
async function askForAddress(): Promise<string> {
  const copied = (await vscode.env.clipboard.readText()).trim();
  return answerTo(
    vscode.window.showInputBox({
      title: 'Clip Web Page',
      prompt: 'Winnow fetches this page only, and opens it as a note with its noise marked.',
      placeHolder: 'https://example.com/article',
      value: isWebAddress(copied) && !/\s/.test(copied) ? copied : '',
      ignoreFocusOut: true,
      validateInput(typed) {
        const address = withScheme(typed);
        return isWebAddress(address) && URL.canParse(address) ? undefined : 'Give a web address.';
      },
    }),
  );
}

function withScheme(typed: string): string {
  return /^\s*\w+:\/\//.test(typed) ? typed.trim() : `https://${typed.trim()}`;
}
