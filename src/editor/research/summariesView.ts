import * as vscode from 'vscode';
import type {
  DocumentSummaries,
  SummariesRequest,
  SummariesState,
} from '../../research/summaries/messages';
import { registerCommand } from '../commands';
import { activeDocument, fileNameOf, requireDocument } from '../documents';
import type { Services } from '../scanning/scans';
import { registerSideBarView } from '../webviews';
import { DocumentSummary, SUMMARIZER_SETTING, summarizerName } from './documentSummary';

/** The Summaries section of the side bar. It follows the active document. */
export function registerSummaries(services: Services): vscode.Disposable {
  const summaries = new Map<string, DocumentSummary>();
  const idOf = ({ uri }: vscode.TextDocument): string => uri.toString();

  const summaryOf = (document: vscode.TextDocument): DocumentSummary => {
    const summary =
      summaries.get(idOf(document)) ?? new DocumentSummary(document, services, view.update);
    summaries.set(idOf(document), summary);
    return summary;
  };

  const describe = (document: vscode.TextDocument): DocumentSummaries => {
    const { status, reference, comparison, outdated } = summaryOf(document);
    const name = fileNameOf(document.uri);
    return { id: idOf(document), name, status, reference, comparison, outdated };
  };

  const stateOf = (document: vscode.TextDocument | undefined): SummariesState => ({
    summarizer: summarizerName(),
    document: document && describe(document),
  });

  const handle = (request: SummariesRequest): unknown => {
    switch (request.type) {
      case 'ready':
        return view.update();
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

  const { extensionUri } = services.context;
  const view = registerSideBarView({ name: 'summaries', extensionUri, handle }, stateOf);
  return vscode.Disposable.from(
    view,
    registerCommand('winnow.summarize', async () => {
      const summary = summaryOf(requireDocument());
      await vscode.commands.executeCommand('winnow.summaries.focus', { preserveFocus: true });
      await summary.summarize();
    }),
    services.scans.watch((document) => document === activeDocument() && view.update()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration(SUMMARIZER_SETTING) && view.update(),
    ),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // A change of language closes a document only in name.
      if (!document.isClosed) return;
      summaries.get(idOf(document))?.cancel();
      summaries.delete(idOf(document));
    }),
  );
}
