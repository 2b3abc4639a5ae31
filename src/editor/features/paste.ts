import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import type { Finding, Report } from '../../scoring/findings';
import { insertedRanges, type TextEdit } from '../../text/edits';
import { shifted } from '../../text/span';
import { requireEditor } from '../activeDocument';
import { registerCommand, runQuietly, showBriefly, showFailure } from '../commands';
import { formatOf, refuseOversized } from '../documents';
import { toEdit, toSpan } from '../ranges';
import { contentOf } from '../scanning/documentScan';
import { type PageWithMarkup, realignMarkup } from '../scanning/pageMarkup';
import { trackSpans } from '../scanning/trackSpans';
import type { Services } from '../services';
import { askedBy, requireSettings } from '../settings';
import { registerPasteMenu } from './pasteMenu';
import { applyToVersion, isAllNoise } from './strip';

/**
 * Pastes everything, then strips in a second undo step: whatever goes wrong, no text is lost.
 * The clipboard is judged alone, since it need not share the topic of the document it lands in.
 */
export function registerPaste({ engine, kept }: Services): vscode.Disposable {
  const scanAlone = async (
    text: string,
    document: vscode.TextDocument,
    page?: PageWithMarkup,
  ): Promise<Report> => {
    const settings = requireSettings(document);
    const { threshold, kinds, drop } = settings;
    refuseOversized(text.length);
    await kept.load(document.uri);
    const content = contentOf(document);
    const markup = page && realignMarkup(page, text);
    const request = { ...askedBy(settings), text, format: formatOf(document), markup };
    const analysis = await runQuietly('Winnow is scanning the pasted text', (signal) =>
      content.analyze(engine.clientFor(document.uri), request, { signal }),
    );
    const options = { threshold, kinds, drop, kept: kept.keysFor(document.uri) };
    return content.report(text, analysis, options);
  };

  /** `insertions` are the edits that have just been made. */
  const stripPasted = async (
    document: vscode.TextDocument,
    insertions: readonly TextEdit[],
    /** The document's changes since then. The caller keeps adding to the list. */
    later: readonly TextEdit[][],
    page?: PageWithMarkup,
  ): Promise<void> => {
    const found: Finding[] = [];
    for (const { start: offset, newText } of insertedRanges(insertions)) {
      const report = await scanAlone(newText, document, page);
      if (report.findings.length === 0 || isAllNoise(report)) return tellPastedWhole(report);
      for (const finding of shifted(report.findings, offset)) found.push(finding);
    }
    let untouched: Finding[] = [];
    await applyToLatest(document, () => {
      const text = document.getText();
      untouched = later
        .reduce((findings, edits) => trackSpans(findings, edits), found)
        .filter((finding) => text.slice(finding.start, finding.end) === finding.text);
      return contentOf(document).planRemoval(text, untouched);
    });
    if (untouched.length === 0) return;
    void vscode.window.showInformationMessage(
      `Pasted without ${count(untouched.length, 'finding')}. Undo brings back the full text.`,
    );
  };

  return vscode.Disposable.from(
    registerCommand('winnow.pasteWithoutNoise', async () => {
      const editor = requireEditor();
      const { document } = editor;
      const lineBreak = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
      const newText = (await vscode.env.clipboard.readText()).replace(/\r\n|[\n\r]/g, lineBreak);
      if (!newText) throw new UserError('The clipboard holds no text.');
      await recordingChanges(document, async (changes) => {
        let edits: TextEdit[] = [];
        const version = await applyToLatest(document, () => {
          edits = editor.selections.map((selection) => ({
            ...toSpan(document, selection),
            newText,
          }));
          changes.length = 0;
          return edits;
        });
        // Skip the change made by the paste itself. There is none if it replaced identical text.
        const isUnchanged = document.version === version;
        if (!isUnchanged) changes.shift();
        if (changes.length === 0 && editor.selections.some(({ isEmpty }) => !isEmpty)) {
          editor.selections = insertedRanges(edits).map(({ end }) => {
            const position = document.positionAt(end);
            return new vscode.Selection(position, position);
          });
        }
        await stripPasted(document, edits, changes);
      });
    }),
    registerPasteMenu(({ document, contentChanges }, page) => {
      const insertions = contentChanges.map(toEdit);
      void showFailure(() =>
        recordingChanges(document, (later) => stripPasted(document, insertions, later, page)),
      );
    }),
  );
}

/** Hands `work` a list to which each change of the document is added. */
async function recordingChanges(
  document: vscode.TextDocument,
  work: (changes: TextEdit[][]) => Promise<void>,
): Promise<void> {
  const changes: TextEdit[][] = [];
  const { version } = document;
  const subscription = vscode.workspace.onDidChangeTextDocument((event) => {
    if (event.document !== document || document.version === version) return;
    if (event.contentChanges.length > 0) changes.push(event.contentChanges.map(toEdit));
  });
  await work(changes).finally(() => void subscription.dispose());
}

/** Applies the planned edits, planning again if a keystroke came first. Returns the old version. */
async function applyToLatest(
  document: vscode.TextDocument,
  plan: () => TextEdit[],
): Promise<number> {
  for (;;) {
    const { version } = document;
    try {
      await applyToVersion(document, version, plan());
      return version;
    } catch (error) {
      if (document.version === version) throw error;
    }
  }
}

function tellPastedWhole({ notices }: Report): void {
  if (notices.length === 0) return showBriefly('the pasted text has no noise.');
  const messages = ['Pasted in full.', ...notices.map(({ message }) => message)];
  void vscode.window.showWarningMessage(messages.join(' '));
}
