import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { applyEdits } from '../../text/edits';
import { documentFor, PREVIEW_SCHEME, requireDocument } from '../activeDocument';
import { registerCommand, showBriefly, tellNothingFound } from '../commands';
import { fileNameOf } from '../documents';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { strip } from './strip';

/** Shows strip-all as a diff that follows the findings, and applies exactly what it shows. */
export function registerPreview(scans: Scans): vscode.Disposable {
  const previewed = new Map<string, ScanView>();
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const show = (document: vscode.TextDocument, view: ScanView): void => {
    previewed.set(document.uri.toString(), view);
    changed.fire(previewUri(document));
  };

  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent({ query }) {
        const view = previewed.get(query);
        return view && applyEdits(view.text, view.content.planRemoval(view.text, view.findings));
      },
    }),
    scans.watch((document) => {
      const scan = scans.find(document);
      const shown = previewed.get(document.uri.toString());
      // A reopened document counts its versions from the start again.
      if (!scan) previewed.delete(document.uri.toString());
      else if (shown && scan.status.state === 'current' && scan.view) show(document, scan.view);
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const source of closed.map(previewedBy)) {
        if (source && tabsPreviewing(source).length === 0) previewed.delete(source);
      }
    }),
    registerCommand('winnow.previewStripAll', async (uri?: unknown) => {
      const document = await documentFor(uri);
      const view = await scans.open(document).finalView();
      if (view.findings.length === 0) return tellNothingFound(view);
      show(document, view);
      const title = `${fileNameOf(document.uri)} ↔ without noise`;
      const sides = [document.uri, previewUri(document)];
      await vscode.commands.executeCommand('vscode.diff', ...sides, title, { preview: false });
      showBriefly('to accept, press $(check) above the diff.');
    }),
    registerCommand('winnow.applyPreview', async () => {
      const document = requireDocument();
      const source = document.uri.toString();
      const view = previewed.get(source);
      if (!view) throw new UserError('No preview of this document is open.');
      if (!(await strip(scans.open(document), view, view.findings))) return;
      await vscode.window.showTextDocument(document, { preview: false });
      await vscode.window.tabGroups.close(tabsPreviewing(source));
    }),
  );
}

function previewUri({ uri }: vscode.TextDocument): vscode.Uri {
  const path = `/${fileNameOf(uri)}`;
  return vscode.Uri.from({ scheme: PREVIEW_SCHEME, path, query: uri.toString() });
}

function previewedBy({ input }: vscode.Tab): string | undefined {
  const isPreview =
    input instanceof vscode.TabInputTextDiff && input.modified.scheme === PREVIEW_SCHEME;
  return isPreview ? input.modified.query : undefined;
}

function tabsPreviewing(source: string): vscode.Tab[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter((tab) => previewedBy(tab) === source);
}
