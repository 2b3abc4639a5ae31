import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { DECISIONS_ENDING } from '../../review/decisions/decisionLog';
import { isWatched } from '../documents';
import { onDidChangeSettings, readSettings } from '../settings';
import type { Scans } from './scans';

/** Rescanning after an edit is cheap, so the delay need only cover a burst of typing. */
const PAUSE_MILLISECONDS = 100;
/** A longer change is a paste or a fix, not a keystroke or a completed word. */
const LONGEST_KEYSTROKE = 24;

/** Starts the scans that no command asks for, as `winnow.run` says. */
export function registerAutoScan(scans: Scans): vscode.Disposable {
  const scanVisible = (): void => {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (!isWatched(document)) continue;
      const { run } = readSettings(document);
      const known = scans.find(document);
      const due = run === 'onType' || (run === 'onSave' && !(known?.view && document.isDirty));
      if (due && (known?.status.state ?? 'outdated') === 'outdated') {
        void scans.open(document).refresh();
      }
    }
  };
  const scanAfterPause = debounce(scanVisible, PAUSE_MILLISECONDS);
  scanVisible();

  return vscode.Disposable.from(
    { dispose: scanAfterPause.cancel },
    scans.onDidReset(scanAfterPause),
    vscode.window.onDidChangeVisibleTextEditors(scanVisible),
    // A change of language closes the document and opens it again.
    vscode.workspace.onDidOpenTextDocument(scanAfterPause),
    vscode.workspace.onDidChangeTextDocument((event) => {
      const scan = scans.find(event.document);
      if (!scan || event.contentChanges.length === 0) return;
      scan.typingOffset = keystrokeEnd(event);
      scanAfterPause();
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor: { document }, selections }) => {
      const scan = scans.find(document);
      if (scan?.typingOffset === undefined) return;
      const { line } = document.positionAt(scan.typingOffset);
      if (selections.every(({ active }) => active.line !== line)) scan.endTyping();
    }),
    vscode.workspace.onDidSaveTextDocument((document) => {
      // An automatic save comes in the middle of typing.
      const files = vscode.workspace.getConfiguration('files', document);
      if (files.get('autoSave') !== 'afterDelay') scans.find(document)?.endTyping();
      if (readSettings(document).run === 'onSave' && isWatched(document)) {
        void scans.open(document).refresh();
      }
    }),
    followReviews(scans),
    onDidChangeSettings(['enable', 'run', 'languages', 'exclude'], () => {
      for (const { document } of scans.all) if (!isWatched(document)) scans.close(document);
      scanVisible();
    }),
  );
}

/** An open file is scanned again when its field changes, or its review or that of a folder above it. */
function followReviews(scans: Scans): vscode.Disposable {
  const onDecision = ({ fsPath }: vscode.Uri): void =>
    scans.resetInside(fsPath.slice(0, -DECISIONS_ENDING.length));
  const watcher = vscode.workspace.createFileSystemWatcher(`**/*${DECISIONS_ENDING}`);
  return vscode.Disposable.from(
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) =>
      event(onDecision),
    ),
    vscode.workspace.onDidChangeConfiguration((event) =>
      scans.reset(
        scans.all.filter(({ document }) =>
          event.affectsConfiguration('winnow.field', document.uri),
        ),
      ),
    ),
  );
}

function keystrokeEnd({
  contentChanges,
  reason,
}: vscode.TextDocumentChangeEvent): number | undefined {
  const [{ range, rangeOffset, text }] = contentChanges;
  const isKeystroke =
    reason === undefined &&
    contentChanges.length === 1 &&
    range.isSingleLine &&
    text.length <= LONGEST_KEYSTROKE &&
    !text.includes('\n');
  return isKeystroke ? rangeOffset + text.length : undefined;
}
