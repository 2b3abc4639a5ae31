import { Mutex } from 'es-toolkit';
import * as vscode from 'vscode';
import type {
  FixTarget,
  ListPosition,
  ListRequest,
  PanelRequest,
  PanelState,
} from '../../messages/findingsPanel';
import type { Threshold } from '../../scoring/analysis';
import { outside, overlay, type Span } from '../../text/span';
import { describedDocument, editorsOf } from '../activeDocument';
import { showBriefly } from '../commands';
import { fixCommand } from '../features/fixes';
import { undoLast } from '../features/history';
import { reveal, toEdit } from '../ranges';
import { trackSpans } from '../scanning/trackSpans';
import type { Services } from '../services';
import { onDidChangeSettings, readSettings, writeSetting } from '../settings';
import { loadPage } from '../webviews';
import { panelState } from './panelState';

/** The Noise panel in the side bar. It follows the active document. */
export function registerFindingsPanel({ context, scans }: Services): vscode.Disposable {
  let view: vscode.WebviewView | undefined;
  let shown: vscode.TextDocument | undefined;
  let position: ListPosition = { order: 'document', page: 0 };
  /** Spans, so that a block stays expanded when a strip moves it or a keep splits it. */
  let expanded: Span[] = [];
  let answered = 0;
  const changingList = new Mutex();

  let wantedThreshold: Threshold | undefined;
  const saving = new Mutex();

  /** Shows the document first, so that no edit happens off screen. */
  const bringIntoView = async (): Promise<void> => {
    if (shown && editorsOf(shown).length === 0)
      await vscode.window.showTextDocument(shown, { preserveFocus: true });
  };

  /** The trial threshold stays in force until the slider's last position has been saved. */
  const setThreshold = async (threshold: Threshold): Promise<void> => {
    const [document, scan] = [shown, scans.find(shown)];
    scan?.tryThreshold((wantedThreshold = threshold));
    await saving.acquire();
    try {
      if (wantedThreshold === threshold) await writeSetting('threshold', threshold, document);
    } finally {
      if (wantedThreshold === threshold) scan?.tryThreshold(undefined);
      saving.release();
    }
  };

  const update = (): void => {
    if (!view?.visible) return;
    const document = describedDocument();
    if (document !== shown) [position, expanded] = [{ ...position, page: 0 }, []];
    shown = document;
    const content = panelState(document, scans.find(document), { ...position, expanded });
    void view.webview.postMessage({ ...content, answered } satisfies PanelState);
  };

  /** Undefined if the document has changed since the list was drawn. */
  const spanOf = (target: FixTarget): Span | undefined => {
    if (target.scan !== scans.find(shown)?.id || target.version !== shown?.version)
      return undefined;
    return { start: target.blockStart ?? scans.resolve(target).sentence.start, end: target.end };
  };

  const changeList = async (request: ListRequest): Promise<void> => {
    switch (request.type) {
      case 'list':
        position = request.position;
        return;
      case 'expand':
      case 'collapse': {
        const span = spanOf(request.target);
        if (span) expanded = (request.type === 'expand' ? overlay : outside)(expanded, [span]);
        return;
      }
      case 'keep':
      case 'strip':
        await bringIntoView();
        return vscode.commands.executeCommand(fixCommand(request.type), request.target);
      case 'undo':
        await bringIntoView();
        if (!shown || !(await undoLast(shown))) showBriefly('there is no strip or keep to undo.');
        // Wait for the restored findings, so that the next key acts on the full list.
        else if (readSettings(shown).run === 'onType') await scans.find(shown)?.refresh();
    }
  };

  const handle = async (request: PanelRequest): Promise<unknown> => {
    switch (request.type) {
      case 'ready':
        return update();
      case 'command':
        await bringIntoView();
        return vscode.commands.executeCommand(`winnow.${request.command}`);
      case 'reveal': {
        const span = spanOf(request.target);
        if (!span) return;
        await bringIntoView();
        return editorsOf(shown!).forEach((editor) => reveal(editor, span));
      }
      case 'tryThreshold':
        return scans.find(shown)?.tryThreshold((wantedThreshold = request.threshold));
      case 'setThreshold':
        return setThreshold(request.threshold);
      default:
        await changingList.acquire();
        return changeList(request).finally(() => {
          answered++;
          changingList.release();
          update();
        });
    }
  };

  return vscode.Disposable.from(
    vscode.window.registerWebviewViewProvider('winnow.panel', {
      resolveWebviewView(resolved) {
        view = resolved;
        loadPage(view.webview, { name: 'panel', extensionUri: context.extensionUri, handle });
        view.onDidChangeVisibility(update);
        view.onDidDispose(() => (view = undefined));
      },
    }),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
    scans.watch((document) => document === describedDocument() && update()),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === shown) expanded = trackSpans(expanded, contentChanges.map(toEdit));
    }),
    onDidChangeSettings(['enable'], update),
  );
}
