import * as vscode from 'vscode';
import type { Span } from '../../text/span';
import { registerCommand, showBriefly, showFailure } from '../commands';
import { EDITABLE } from '../documents';
import { lengthOf, toSpan } from '../ranges';
import type { DocumentScan } from '../scanning/documentScan';
import type { Services } from '../services';
import { askedBy, readSettings } from '../settings';
import { sureBlocks } from './noiseBlocks';
import { applyStrip, isAllNoise } from './strip';
import { registerStripDiff, tellStripped } from './stripMessage';

/** Not under `source.fixAll`: users who run that on save have not agreed to text being deleted. */
const KIND = vscode.CodeActionKind.Source.append('winnow');
const COMMAND = { title: 'Strip the noise that Winnow is sure of', command: '_winnow.stripOnSave' };
const REMEMBERED_STRIPS = 10;

/**
 * The code action that `editor.codeActionsOnSave` runs. It never waits for the model: it chooses
 * among the findings that are marked now, which follow the edits made since the last scan.
 */
export function registerStripOnSave({ scans, typed }: Services): vscode.Disposable {
  const lastStrips = new WeakMap<vscode.TextDocument, { before: string; spans: Span[] }[]>();

  const stripSure = async (scan?: DocumentScan): Promise<void> => {
    if (!scan?.view) return;
    const { document, view } = scan;
    const decline = (reason: string): void => showBriefly(`saved without stripping, as ${reason}.`);
    if (isAllNoise(view)) return decline('no body would be left');
    // Its findings include the writer's own title.
    if (askedBy(readSettings(document)).bodyOnly) return decline('winnow.bodyOnly is on');
    // A line that was edited since the last scan has no score, and may be the one that spared its list.
    const adjoinsEdit = (block: Span): boolean =>
      scan.status.state !== 'current' &&
      linesAround(document, block).some((line) => typed.covers(document, line));
    const findings = sureBlocks(view)
      .flatMap((block) => (adjoinsEdit(block) ? [] : block.findings))
      .filter((finding) => !typed.covers(document, finding));
    const edits = view.content.planRemoval(view.text, findings);
    if (edits.length === 0) return decline('the marked text is uncertain, typed or put back');
    await applyStrip(scan, view, edits);
    const earlier = lastStrips.get(document)?.slice(1 - REMEMBERED_STRIPS) ?? [];
    lastStrips.set(document, [...earlier, { before: view.text, spans: findings }]);
    void showFailure(() => tellStripped(document, view, findings, edits, typed));
  };

  return vscode.Disposable.from(
    registerStripDiff(),
    vscode.languages.registerCodeActionsProvider(
      EDITABLE,
      {
        provideCodeActions(document) {
          const scan = scans.find(document);
          if (!scan?.view?.findings.length) return [];
          const command = { ...COMMAND, arguments: [scan.id] };
          return [{ title: command.title, kind: KIND, command }];
        },
      },
      { providedCodeActionKinds: [KIND] },
    ),
    registerCommand(COMMAND.command, (id: number) =>
      stripSure(scans.all.find((scan) => scan.id === id)),
    ),
    // After an undo in the editor or the panel, the next save must not strip the same text again.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      for (const { before, spans } of lastStrips.get(document) ?? []) {
        if (before.length === lengthOf(document) && before === document.getText())
          typed.add(document, spans);
      }
    }),
  );
}

/** The lines just above and below a span, unless they are blank. */
function linesAround(document: vscode.TextDocument, { start, end }: Span): Span[] {
  return [document.positionAt(start).line - 1, document.positionAt(end).line + 1]
    .filter((line) => line >= 0 && line < document.lineCount)
    .map((line) => document.lineAt(line))
    .filter(({ isEmptyOrWhitespace }) => !isEmptyOrWhitespace)
    .map(({ range }) => toSpan(document, range));
}
