import * as vscode from 'vscode';
import { UserError } from '../base/errors';
import { count, percent } from '../base/wording';
import type { Finding, Report } from '../scoring/findings';
import { contains } from '../text/span';
import { registerCommand, showBriefly, showFailure } from './commands';
import { activeDocument, requireDocument, requireEditor, toSpan } from './documents';
import type { DocumentScan } from './documentScan';
import { finalView } from './finalView';
import type { Scans } from './scans';
import type { ScanView } from './scanView';
import { strip } from './strip';

export function registerDocumentCommands(scans: Scans): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.scan', async () => {
      const scan = scans.open(requireDocument());
      const view = await finalView(scan);
      if (view.findings.length === 0) return tellNothingFound(view, 'this document');
      showBriefly(
        `${count(view.findings.length, 'finding')}, ${percent(view.noiseFraction)} noise.`,
      );
    }),
    registerCommand('winnow.cancelScan', () => scans.find(activeDocument())?.cancel()),
    registerCommand('winnow.stripAll', async (uri?: unknown) => {
      const scan = scans.open(await documentFor(uri));
      const view = await finalView(scan);
      if (view.findings.length === 0) return tellNothingFound(view, 'this document');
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
  );
}

/** Menus and quick fixes name their document; the palette and key bindings do not. */
export async function documentFor(uri: unknown): Promise<vscode.TextDocument> {
  return uri instanceof vscode.Uri ? vscode.workspace.openTextDocument(uri) : requireDocument();
}

export function tellNothingFound({ notices }: Report, place: string): void {
  const messages = [`Winnow found no noise in ${place}.`, ...notices.map(({ message }) => message)];
  void vscode.window.showInformationMessage(messages.join(' '));
}

/** Scores the whole document, for context, and picks the findings that are wholly selected. */
async function scanSelection(
  scans: Scans,
): Promise<{ scan: DocumentScan; view: ScanView; findings: Finding[] }> {
  const { document, selections } = requireEditor();
  const spans = selections.filter(({ isEmpty }) => !isEmpty).map((s) => toSpan(document, s));
  if (spans.length === 0) throw new UserError('Select some text first.');
  const scan = scans.open(document);
  const view = await finalView(scan);
  const findings = view.findings.filter((finding) => spans.some((span) => contains(span, finding)));
  return { scan, view, findings };
}
