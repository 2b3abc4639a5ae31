import * as vscode from 'vscode';
import type {
  DocumentSummaries,
  SummariesRequest,
  SummariesState,
} from '../../research/summaries/messages';
import { activeDocument, requireDocument } from '../activeDocument';
import { registerCommand } from '../commands';
import { fileNameOf } from '../documents';
import type { Services } from '../services';
import { loadPage } from '../webviews';
import { DocumentSummary, SUMMARIZER_SETTING, summarizerName } from './documentSummary';

/** The Summaries tab, beside the editor. It follows the active document. */
export function registerSummaries(services: Services): vscode.Disposable {
  const summaries = new Map<string, DocumentSummary>();
  let tab: vscode.WebviewPanel | undefined;
  /** The document being summarized. It is kept when the tab covers every editor. */
  let shown: vscode.TextDocument | undefined;
  const idOf = ({ uri }: vscode.TextDocument): string => uri.toString();

  const summaryOf = (document: vscode.TextDocument): DocumentSummary => {
    const summary =
      summaries.get(idOf(document)) ?? new DocumentSummary(document, services, update);
    summaries.set(idOf(document), summary);
    return summary;
  };

  const describe = (document: vscode.TextDocument): DocumentSummaries => {
    const { status, reference, comparison, outdated } = summaryOf(document);
    const name = fileNameOf(document.uri);
    return { id: idOf(document), name, status, reference, comparison, outdated };
  };

  const update = (): void => {
    if (!tab) return;
    shown = activeDocument() ?? (shown?.isClosed ? undefined : shown);
    const state: SummariesState = {
      summarizer: summarizerName(),
      document: shown && describe(shown),
    };
    void tab.webview.postMessage(state);
  };

  const handle = (request: SummariesRequest): unknown => {
    switch (request.type) {
      case 'ready':
        return update();
      case 'summarize':
        return shown && summaryOf(shown).summarize();
      case 'cancel':
        return shown && summaryOf(shown).cancel();
      case 'chooseSummarizer':
        return vscode.commands.executeCommand('workbench.action.openSettings', SUMMARIZER_SETTING);
      case 'reference': {
        const summary = summaries.get(request.id);
        return summary && (summary.reference = request.text);
      }
    }
  };

  const openTab = (): vscode.WebviewPanel => {
    const { extensionUri } = services.context;
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const opened = vscode.window.createWebviewPanel('winnow.summaries', 'Summaries', place);
    opened.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    loadPage(opened.webview, { name: 'summaries', extensionUri, handle });
    opened.onDidDispose(() => {
      tab = undefined;
      for (const summary of summaries.values()) summary.cancel();
    });
    return opened;
  };

  return vscode.Disposable.from(
    { dispose: () => void tab?.dispose() },
    registerCommand('winnow.summarize', async () => {
      shown = requireDocument();
      const summary = summaryOf(shown);
      // If the tab is in the document's column, revealing it there would cover the document.
      const isBehind = tab?.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      if (tab) tab.reveal(isBehind ? vscode.ViewColumn.Beside : undefined, true);
      else tab = openTab();
      await summary.summarize();
    }),
    vscode.window.onDidChangeActiveTextEditor(update),
    services.scans.watch((document) => document === shown && update()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration(SUMMARIZER_SETTING) && update(),
    ),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // Changing the language also fires this event, without closing the document.
      if (!document.isClosed) return;
      summaries.get(idOf(document))?.cancel();
      summaries.delete(idOf(document));
      update();
    }),
  );
}
