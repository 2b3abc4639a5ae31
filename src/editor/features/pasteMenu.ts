import * as vscode from 'vscode';
import { EDITOR_MAX_CHARACTERS } from '../../base/limits';
import { EDITABLE, isWatched } from '../documents';
import type { PageWithMarkup } from '../scanning/pageMarkup';

/** The paste API came after the oldest editor that Winnow supports, so its types lack it. */
interface PasteApi {
  DocumentDropOrPasteEditKind: { Empty: EditKind; Text: EditKind };
  DocumentPasteEdit: new (insertText: string, title: string, kind: EditKind) => PasteEdit;
  DocumentPasteTriggerKind: { PasteAs: number };
  languages: {
    registerDocumentPasteEditProvider(
      selector: vscode.DocumentSelector,
      provider: PasteProvider,
      metadata: { providedPasteEditKinds: EditKind[]; pasteMimeTypes: string[] },
    ): vscode.Disposable;
  };
}

interface EditKind {
  append(...parts: string[]): EditKind;
}

interface PasteEdit {
  insertText: string;
  yieldTo?: EditKind[];
}

interface PasteProvider {
  provideDocumentPasteEdits(
    document: vscode.TextDocument,
    ranges: readonly vscode.Range[],
    clipboard: vscode.DataTransfer,
    context: { triggerKind: number },
  ): Promise<PasteEdit[]>;
}

/** Before this version the API is only proposed, and calling it throws. */
const FIRST_VERSION = '1.97';
/** Marks text that was copied in VS Code. Its HTML holds only syntax colours. */
const FROM_EDITOR = 'vscode-editor-data';
const KIND = 'winnow';
/**
 * Markdown only. A provider makes every paste wait for the extension host, and a key pressed
 * meanwhile cancels the paste. In Markdown, VS Code's own providers already cause that wait.
 */
const MARKDOWN = EDITABLE.map((filter) => ({ ...filter, language: 'markdown' }));

interface Offer {
  document: vscode.TextDocument;
  page: PageWithMarkup;
}

/** Offers the clipboard's HTML as Markdown. `onPasted` gets the change, once the user has picked that. */
export function registerPasteMenu(
  onPasted: (event: vscode.TextDocumentChangeEvent, page: PageWithMarkup) => void,
): vscode.Disposable {
  if (vscode.version.localeCompare(FIRST_VERSION, 'en', { numeric: true }) < 0) {
    return vscode.Disposable.from();
  }
  const api = vscode as unknown as PasteApi;
  const { Empty, Text } = api.DocumentDropOrPasteEditKind;
  const kind = Empty.append(KIND);
  let offer: Offer | undefined;

  const provider: PasteProvider = {
    async provideDocumentPasteEdits(document, _, clipboard, { triggerKind }) {
      offer = undefined;
      // Any offer makes an ordinary paste indent its text and stop saving images.
      const isAsked = triggerKind === api.DocumentPasteTriggerKind.PasteAs || isPreferred(document);
      const page = isAsked && isWatched(document) && (await convertedHtml(clipboard));
      if (!page) return [];
      // The editor does not say which offer was picked, so this one must differ from the plain text.
      const plain = (await clipboard.get('text/plain')?.asString()) ?? '';
      if (unindented(plain) === unindented(page.text)) page.text += '\n';
      offer = { document, page };
      const edit = new api.DocumentPasteEdit(page.text, 'Paste Without Noise', kind);
      return [Object.assign(edit, { yieldTo: [Text] })];
    },
  };

  return vscode.Disposable.from(
    api.languages.registerDocumentPasteEditProvider(MARKDOWN, provider, {
      providedPasteEditKinds: [kind],
      pasteMimeTypes: ['text/html'],
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      const { document, contentChanges } = event;
      if (offer?.document !== document || contentChanges.length === 0) return;
      const { page } = offer;
      if (contentChanges.some(({ text }) => unindented(text) !== unindented(page.text))) return;
      offer = undefined;
      onPasted(event, page);
    }),
  );
}

/** Whether the user has asked for Ctrl+V to paste without noise. */
function isPreferred(document: vscode.TextDocument): boolean {
  const preferences = vscode.workspace
    .getConfiguration('editor.pasteAs', document)
    .get('preferences');
  return Array.isArray(preferences) && preferences.includes(KIND);
}

/** The editor indents what it pastes, and gives it the document's line endings. */
function unindented(text: string): string {
  return text.replaceAll('\r', '').replace(/^[ \t]+/gm, '');
}

async function convertedHtml(clipboard: vscode.DataTransfer): Promise<PageWithMarkup | undefined> {
  const html = clipboard.get(FROM_EDITOR)
    ? undefined
    : await clipboard.get('text/html')?.asString();
  if (!html || html.length > EDITOR_MAX_CHARACTERS) return undefined;
  const { convertHtml } = await import('../../formats/documents/html/convert');
  const { text, markup } = convertHtml(html);
  return text.trim() ? { text: text.trimEnd(), markup } : undefined;
}
