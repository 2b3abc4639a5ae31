import * as vscode from 'vscode';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import type { Finding, Report } from '../../scoring/findings';
import { applyEdits, inverseOf, type TextEdit } from '../../text/edits';
import { showBriefly } from '../commands';
import { DOCUMENT_CHANGED } from '../documents';
import { toRange } from '../ranges';
import type { DocumentScan } from '../scanning/documentScan';
import { isAmong, type ScanView } from '../scanning/scanView';
import { rememberUndo } from './history';
import { unfold } from './unfold';

/** Removes findings of `view` in one undo step. Returns false if the user declined. */
export async function strip(
  scan: DocumentScan,
  view: ScanView,
  chosen: readonly Finding[],
  onUndo?: () => void,
): Promise<boolean> {
  if (scan.view?.version !== view.version) throw new UserError(DOCUMENT_CHANGED);
  // The user may have kept a sentence since `view` was made, which does not change the version.
  const findings = chosen.filter(isAmong(scan.view.findings));
  const leavesNothing = isAllNoise(view) && findings.length === view.findings.length;
  if (leavesNothing && !(await confirmEmptying())) return false;
  const edits = view.content.planRemoval(view.text, findings);
  if (edits.length === 0 && findings.length > 0) {
    throw new UserError(
      'Removing that would change how the text around it reads, so Winnow left it in.',
    );
  }
  await applyStrip(scan, view, edits, onUndo);
  showBriefly(`stripped ${count(findings.length, 'finding')}.`);
  return true;
}

/** Applies the edits, and records their inverse for the panel's Undo. */
export async function applyStrip(
  scan: DocumentScan,
  { text, version }: ScanView,
  edits: readonly TextEdit[],
  onUndo?: () => void,
): Promise<void> {
  const { document } = scan;
  await unfold(document, edits);
  await applyToVersion(document, version, edits);
  // A small removal looks like a keystroke, which would hide the finding before it.
  scan.endTyping();
  const [before, after] = [text, applyEdits(text, edits)].map(sha256);
  const inverse = inverseOf(text, edits);
  rememberUndo(document, async () => {
    const now = sha256(document.getText());
    if (now === before) return false;
    if (now !== after) {
      throw new UserError(
        'The text was edited after that strip. Use Undo in the editor to take it back.',
      );
    }
    await applyToVersion(document, document.version, inverse);
    scan.endTyping();
    onUndo?.();
    return true;
  });
}

export function isAllNoise({ notices }: Report): boolean {
  return notices.some(({ code }) => code === 'all-noise');
}

/** The one place where Winnow's planned edits reach a document. */
export async function applyToVersion(
  document: vscode.TextDocument,
  version: number,
  edits: readonly TextEdit[],
): Promise<void> {
  if (document.isClosed || document.version !== version) throw new UserError(DOCUMENT_CHANGED);
  const change = new vscode.WorkspaceEdit();
  change.set(
    document.uri,
    edits.map((edit) => vscode.TextEdit.replace(toRange(document, edit), edit.newText)),
  );
  // VS Code checks the version again, for keystrokes that have not reached the extension yet.
  if (!(await vscode.workspace.applyEdit(change))) {
    throw new UserError('The document is read-only or has just changed, so nothing was edited.');
  }
}

async function confirmEmptying(): Promise<boolean> {
  const answer = await vscode.window.showWarningMessage(
    "All of this document's body looks like noise.",
    { modal: true, detail: 'Stripping it leaves little or nothing. You can undo that.' },
    'Strip Everything',
  );
  return answer !== undefined;
}
