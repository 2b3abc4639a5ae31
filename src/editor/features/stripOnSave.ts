import * as vscode from 'vscode';
import { registerCommand, showBriefly, showFailure } from '../commands';
import { EDITABLE } from '../documents';
import type { DocumentScan } from '../scanning/documentScan';
import { isAmong, type ScanView } from '../scanning/scanView';
import { insertedRanges, inverseOf } from '../scanning/trackSpans';
import type { Services } from '../services';
import { askedBy, readSettings } from '../settings';
import { applyStrip, isAllNoise } from './strip';
import { registerStripDiff, tellStripped } from './stripMessage';

/** Not under `source.fixAll`: users who run that on save have not agreed to text being deleted. */
const KIND = vscode.CodeActionKind.Source.append('winnow');
const COMMAND = '_winnow.stripOnSave';

/**
 * Strips by a code action during the save. That is impossible while the scan is unfinished, and VS
 * Code runs no such action for some seconds after it starts. The strip then follows the save.
 */
export function registerStripOnSave({ scans, typed }: Services): vscode.Disposable {
  const reasons = new WeakMap<vscode.TextDocument, vscode.TextDocumentSaveReason>();
  const strippedByAction = new WeakSet<vscode.TextDocument>();
  const savingAgain = new WeakSet<vscode.TextDocument>();

  /** Strips what `shown` had marked and is still flagged. Returns whether there was any. */
  const stripMarked = async (scan: DocumentScan, shown?: ScanView): Promise<boolean> => {
    const { document, status, view } = scan;
    if (status.state !== 'current' || !view?.findings.length) return false;
    const findings = view.findings
      .filter(isAmong(shown?.findings))
      .filter((finding) => !typed.covers(document, finding));
    const edits = view.content.planRemoval(view.text, findings);
    const decline = (reason: string): false => {
      showBriefly(`saved without stripping, as ${reason}.`);
      return false;
    };
    if (isAllNoise(view)) return decline('no body would be left');
    // Its findings include the writer's own title.
    if (askedBy(readSettings(document)).bodyOnly) return decline('winnow.bodyOnly is on');
    if (edits.length === 0) return decline('the noise was typed, put back or not yet marked');
    await applyStrip(scan, view, edits, () =>
      typed.add(document, insertedRanges(inverseOf(view.text, edits))),
    );
    void showFailure(() => tellStripped(document, view, findings, edits, typed));
    return true;
  };

  const stripAfterSave = async (scan: DocumentScan): Promise<void> => {
    const { document, view: shown } = scan;
    const { version } = document;
    await scan.refresh();
    if (document.version !== version || !(await stripMarked(scan, shown))) return;
    savingAgain.add(document);
    await Promise.resolve(document.save()).finally(() => savingAgain.delete(document));
  };

  return vscode.Disposable.from(
    registerStripDiff(),
    vscode.languages.registerCodeActionsProvider(
      EDITABLE,
      {
        provideCodeActions(document) {
          const scan = scans.find(document);
          if (scan?.status.state !== 'current' || savingAgain.has(document)) return [];
          const command = { title: 'Strip all noise', command: COMMAND, arguments: [scan.id] };
          return scan.view?.findings.length ? [{ title: command.title, kind: KIND, command }] : [];
        },
      },
      { providedCodeActionKinds: [KIND] },
    ),
    registerCommand(COMMAND, async (id: number) => {
      const scan = scans.all.find((each) => each.id === id);
      if (scan?.status.state !== 'current') return;
      strippedByAction.add(scan.document);
      await stripMarked(scan, scan.view);
    }),
    // This event does not fire for Save Without Formatting.
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) =>
      reasons.set(document, reason),
    ),
    vscode.workspace.onDidSaveTextDocument((document) => {
      const [scan, reason] = [scans.find(document), reasons.get(document)];
      reasons.delete(document);
      if (strippedByAction.delete(document) || savingAgain.has(document)) return;
      if (scan && reason && isOptedIn(document, reason))
        void showFailure(() => stripAfterSave(scan));
    }),
  );
}

/** Reads `editor.codeActionsOnSave` as VS Code does. */
function isOptedIn(document: vscode.TextDocument, reason: vscode.TextDocumentSaveReason): boolean {
  const setting = vscode.workspace
    .getConfiguration('editor', document)
    .get<string[] | Record<string, unknown> | null>('codeActionsOnSave');
  const when = Array.isArray(setting) ? setting.includes(KIND.value) : setting?.[KIND.value];
  const { Manual, AfterDelay } = vscode.TextDocumentSaveReason;
  if (when === 'always') return reason !== AfterDelay;
  return (when === 'explicit' || when === true) && reason === Manual;
}
