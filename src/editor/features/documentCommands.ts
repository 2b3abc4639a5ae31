import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count, percent } from '../../base/wording';
import { KIND_LABELS } from '../../scoring/analysis';
import { type Finding, isNotEnglish, type Report } from '../../scoring/findings';
import { contains, type Span } from '../../text/span';
import { registerCommand, showBriefly, showFailure } from '../commands';
import { activeDocument, requireDocument, requireEditor, toRange, toSpan } from '../documents';
import type { DocumentScan } from '../scanning/documentScan';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { strip } from './strip';

/** The commands that scan the active document, strip it, and move between its findings. */
export function registerDocumentCommands(scans: Scans): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.scan', async () =>
      tellFindings(await scans.open(requireDocument()).finalView()),
    ),
    registerCommand('winnow.cancelScan', () => scans.find(activeDocument())?.cancel()),
    registerCommand('winnow.stripAll', async (uri?: unknown) => {
      const scan = scans.open(await documentFor(uri));
      const view = await scan.finalView();
      if (view.findings.length === 0) return tellNothingFound(view);
      await strip(scan, view, view.findings);
    }),
    registerCommand('winnow.scanSelection', async () => {
      const { scan, view, findings } = await scanSelection(scans);
      if (findings.length === 0) return tellNothingFound(view, 'the selection');
      void showFailure(async () => {
        const message = `Winnow has ${count(findings.length, 'finding')} in the selection.`;
        if (await vscode.window.showInformationMessage(message, 'Strip')) {
          await strip(scan, view, findings);
        }
      });
    }),
    registerCommand('winnow.stripSelection', async () => {
      const { scan, view, findings } = await scanSelection(scans);
      if (findings.length === 0) return tellNothingFound(view, 'the selection');
      await strip(scan, view, findings);
    }),
    registerCommand('winnow.nextFinding', () => goToFinding(scans, 'next')),
    registerCommand('winnow.previousFinding', () => goToFinding(scans, 'previous')),
  );
}

/** Scores the whole document, for context, and picks the findings that are wholly selected. */
async function scanSelection(
  scans: Scans,
): Promise<{ scan: DocumentScan; view: ScanView; findings: Finding[] }> {
  const { document, selections } = requireEditor();
  const spans = selections.filter(({ isEmpty }) => !isEmpty).map((s) => toSpan(document, s));
  if (spans.length === 0) throw new UserError('Select some text first.');
  const scan = scans.open(document);
  const view = await scan.finalView();
  const findings = view.findings.filter((finding) => spans.some((span) => contains(span, finding)));
  return { scan, view, findings };
}

async function goToFinding(scans: Scans, direction: 'next' | 'previous'): Promise<void> {
  const editor = requireEditor();
  const scan = scans.open(editor.document);
  const view = scan.view?.findings.length ? scan.view : await scan.finalView();
  const { findings } = view;
  if (findings.length === 0) return tellNothingFound(view);

  const { selection } = editor;
  const offset = editor.document.offsetAt(selection.start);
  const finding =
    direction === 'next'
      ? (findings.find(({ start }) => start > offset || (start === offset && selection.isEmpty)) ??
        findings[0])
      : (findings.findLast(({ start }) => start < offset) ?? findings[findings.length - 1]);
  reveal(editor, finding);
  const place = `${findings.indexOf(finding) + 1} of ${findings.length}`;
  showBriefly(`${place}, ${KIND_LABELS[finding.kind].toLowerCase()}.`);
}

export function reveal(editor: vscode.TextEditor, span: Span): void {
  const range = toRange(editor.document, span);
  editor.selection = new vscode.Selection(range.start, range.end);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Menus and quick fixes name their document; the palette and key bindings do not. */
export async function documentFor(uri: unknown): Promise<vscode.TextDocument> {
  return uri instanceof vscode.Uri ? vscode.workspace.openTextDocument(uri) : requireDocument();
}

export function tellFindings(report: Report): void {
  const { findings, noiseFraction } = report;
  if (findings.length === 0) return tellNothingFound(report);
  showBriefly(`${count(findings.length, 'finding')}, ${percent(noiseFraction)} noise.`);
}

export function tellNothingFound({ notices }: Report, place = 'this document'): void {
  const verdict = isNotEnglish({ notices }) ? 'judged nothing' : 'found no noise';
  const messages = [`Winnow ${verdict} in ${place}.`, ...notices.map(({ message }) => message)];
  void vscode.window.showInformationMessage(messages.join(' '));
}
