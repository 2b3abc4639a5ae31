import { posix } from 'node:path';
import * as vscode from 'vscode';
import type {
  DocumentSummaries,
  SummariesRequest,
  SummariesState,
} from '../../research/summaries/messages';
import { registerCommand, showFailure } from '../commands';
import { activeDocument, requireDocument } from '../documents';
import { fillWebview } from '../fillWebview';
import type { Services } from '../services';
import { DocumentSummary } from './documentSummary';
import { SUMMARIZER_SETTING, summarizerName } from './summarizerSetting';

const VIEW = 'winnow.summaries';

/** The Summaries section of the side bar. It follows the active document. */
export function registerSummaries(services: Services): vscode.Disposable {
  const summaries = new Map<string, DocumentSummary>();
  const idOf = ({ uri }: vscode.TextDocument): string => uri.toString();
  let view: vscode.WebviewView | undefined;

  const summaryOf = (document: vscode.TextDocument): DocumentSummary => {
    const summary =
      summaries.get(idOf(document)) ?? new DocumentSummary(document, services, update);
    summaries.set(idOf(document), summary);
    return summary;
  };

  const describe = (document: vscode.TextDocument): DocumentSummaries => {
    const { status, reference, comparison, outdated } = summaryOf(document);
    const name = posix.basename(document.uri.path);
    return { id: idOf(document), name, status, reference, comparison, outdated };
  };

  const update = (): void => {
    if (!view?.visible) return;
    const document = activeDocument();
    const state: SummariesState = {
      summarizer: summarizerName(),
      document: document && describe(document),
    };
    void view.webview.postMessage(state);
  };

  const handle = (request: SummariesRequest): unknown => {
    switch (request.type) {
      case 'ready':
        return update();
      case 'summarize':
        return summaryOf(requireDocument()).summarize();
      case 'cancel':
        return summaryOf(requireDocument()).cancel();
      case 'chooseSummarizer':
        return vscode.commands.executeCommand('workbench.action.openSettings', SUMMARIZER_SETTING);
      case 'reference': {
        const summary = summaries.get(request.id);
        return summary && (summary.reference = request.text);
      }
    }
  };

  return vscode.Disposable.from(
    vscode.window.registerWebviewViewProvider(VIEW, {
      resolveWebviewView(resolved) {
        view = resolved;
        fillWebview(view.webview, services.context.extensionUri, 'summaries');
        view.webview.onDidReceiveMessage((request: SummariesRequest) =>
          showFailure(() => handle(request)),
        );
        view.onDidChangeVisibility(update);
        view.onDidDispose(() => (view = undefined));
      },
    }),
    registerCommand('winnow.summarize', async () => {
      const summary = summaryOf(requireDocument());
      await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
      await summary.summarize();
    }),
    services.scans.watch((document) => document === activeDocument() && update()),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration(SUMMARIZER_SETTING) && update(),
    ),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // A change of language closes a document only in name.
      if (!document.isClosed) return;
      summaries.get(idOf(document))?.cancel();
      summaries.delete(idOf(document));
    }),
  );
}
