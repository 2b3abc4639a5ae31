import * as vscode from 'vscode';
import type {
  ListPosition,
  PanelCommand,
  PanelRequest,
  PanelState,
} from '../review/messages/findingsPanel';
import { showFailure } from './commands';
import { activeDocument, editorsOf } from './documents';
import { fixCommand } from './fixes';
import { resolveTarget } from './fixTarget';
import { reveal } from './navigation';
import { panelHtml } from './panelHtml';
import { panelState } from './panelState';
import type { Scans } from './scans';
import { onDidChangeSettings, writeSetting } from './settings';

const COMMANDS: Record<PanelCommand, string> = {
  scan: 'winnow.scan',
  cancel: 'winnow.cancelScan',
  stripAll: 'winnow.stripAll',
  preview: 'winnow.previewStripAll',
  showLog: 'winnow.showLog',
  turnOn: 'winnow.turnOn',
  manageKept: 'winnow.manageKept',
};

/** The summary in the side bar. It follows the active document. */
export function registerPanel(scans: Scans, extensionUri: vscode.Uri): vscode.Disposable {
  let panel: vscode.WebviewView | undefined;
  let shown: vscode.TextDocument | undefined;
  let position: ListPosition = { order: 'document', page: 0 };

  const update = (): void => {
    if (!panel?.visible) return;
    const document = activeDocument();
    if (document !== shown) position = { ...position, page: 0 };
    shown = document;
    const state: PanelState = panelState(document, scans.find(document), position);
    void panel.webview.postMessage(state);
  };

  const handle = async (request: PanelRequest): Promise<unknown> => {
    switch (request.type) {
      case 'ready':
        return update();
      case 'list':
        position = request.position;
        return update();
      case 'command':
        return vscode.commands.executeCommand(COMMANDS[request.command]);
      case 'strip':
      case 'keep':
        return vscode.commands.executeCommand(fixCommand(request.type), request.target);
      case 'reveal': {
        const { scan, sentence } = resolveTarget(scans, request.target);
        return editorsOf(scan.document).forEach((editor) => reveal(editor, sentence));
      }
      case 'tryThreshold':
        return scans.find(shown)?.tryThreshold(request.threshold);
      case 'setThreshold': {
        const scan = scans.find(shown);
        return writeSetting('threshold', request.threshold, shown).finally(() =>
          scan?.tryThreshold(undefined),
        );
      }
    }
  };

  return vscode.Disposable.from(
    vscode.window.registerWebviewViewProvider('winnow.panel', {
      resolveWebviewView(view) {
        panel = view;
        const { webview } = view;
        const media = vscode.Uri.joinPath(extensionUri, 'media');
        const scripts = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
        webview.options = { enableScripts: true, localResourceRoots: [media, scripts] };
        webview.html = panelHtml({
          cspSource: webview.cspSource,
          style: webview.asWebviewUri(vscode.Uri.joinPath(media, 'panel.css')).toString(),
          script: webview.asWebviewUri(vscode.Uri.joinPath(scripts, 'panel.js')).toString(),
        });
        webview.onDidReceiveMessage((request: PanelRequest) => showFailure(() => handle(request)));
        view.onDidChangeVisibility(update);
        view.onDidDispose(() => (panel = undefined));
      },
    }),
    scans.watch((document) => document === activeDocument() && update()),
    vscode.window.onDidChangeActiveTextEditor(update),
    onDidChangeSettings(['enable'], update),
  );
}
