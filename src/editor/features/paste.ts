import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import type { Report } from '../../scoring/findings';
import { registerCommand, runQuietly, showBriefly } from '../commands';
import { DOCUMENT_CHANGED, formatOf, refuseOversized, requireEditor, toSpan } from '../documents';
import type { Engine } from '../engine';
import type { KeptSentences } from '../keptSentences';
import { contentOf } from '../scanning/documentScan';
import { requireSettings } from '../settings';
import { applyToVersion, isAllNoise } from './strip';

/**
 * Pastes everything, then strips in a second undo step: whatever goes wrong, no text is lost.
 * The clipboard is judged alone, since it need not share the topic of the document it lands in.
 */
export function registerPaste(engine: Engine, kept: KeptSentences): vscode.Disposable {
  const scanAlone = async (text: string, document: vscode.TextDocument): Promise<Report> => {
    const { method, threshold, kinds } = requireSettings(document);
    refuseOversized(text.length);
    await kept.load();
    const content = contentOf(document);
    const analysis = await runQuietly('Winnow is scanning the pasted text', (signal) =>
      content.analyze(engine.client, { text, format: formatOf(document), method }, { signal }),
    );
    return content.report(text, analysis, { threshold, kinds, kept: kept.keys });
  };

  return registerCommand('winnow.pasteWithoutNoise', async () => {
    const editor = requireEditor();
    const { document } = editor;
    const lineBreak = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
    const text = (await vscode.env.clipboard.readText()).replace(/\r\n|[\n\r]/g, lineBreak);
    if (!text) throw new UserError('The clipboard holds no text.');
    const offsets = await paste(editor, text);
    const pastedVersion = document.version;
    const pasted = document.getText();
    if (!offsets.every((offset) => pasted.startsWith(text, offset))) {
      throw new UserError(DOCUMENT_CHANGED);
    }

    const report = await scanAlone(text, document);
    if (report.findings.length === 0 || isAllNoise(report)) return tellPastedWhole(report);
    const spans = offsets.flatMap((offset) =>
      report.findings.map(({ start, end }) => ({ start: start + offset, end: end + offset })),
    );
    await applyToVersion(document, pastedVersion, contentOf(document).planRemoval(pasted, spans));
    void vscode.window.showInformationMessage(
      `Pasted without ${count(report.findings.length, 'finding')}. Undo brings back the full text.`,
    );
  });
}

/** Replaces every selection, and returns where each copy starts. */
async function paste(editor: vscode.TextEditor, text: string): Promise<number[]> {
  const { document } = editor;
  const spans = editor.selections.map((s) => toSpan(document, s)).sort((a, b) => a.start - b.start);
  const edits = spans.map((span) => ({ ...span, newText: text }));
  await applyToVersion(document, document.version, edits);
  let shift = 0;
  const offsets = spans.map(({ start, end }) => {
    const offset = start + shift;
    shift += text.length - (end - start);
    return offset;
  });
  editor.selections = offsets.map((offset) => {
    const end = document.positionAt(offset + text.length);
    return new vscode.Selection(end, end);
  });
  return offsets;
}

function tellPastedWhole({ notices }: Report): void {
  if (notices.length === 0) return showBriefly('the pasted text has no noise.');
  const messages = ['Pasted in full.', ...notices.map(({ message }) => message)];
  void vscode.window.showWarningMessage(messages.join(' '));
}
