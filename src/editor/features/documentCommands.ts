import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { contains, type Span } from '../../text/span';
import {
  activeDocument,
  documentFor,
  requireDocument,
  requireEditor,
  showInEditor,
} from '../activeDocument';
import {
  registerCommand,
  showBriefly,
  showFailure,
  tellFindings,
  tellNothingFound,
} from '../commands';
import { reveal, toSpan } from '../ranges';
import type { Scans } from '../scanning/scans';
import { isAmong } from '../scanning/scanView';
import type { Services } from '../services';
import { articleStart } from './articleStart';
import { blocksOf, nameOfBlock } from './noiseBlocks';
import { strip } from './strip';

/** The commands that scan the active document, strip it, and move between its findings. */
export function registerDocumentCommands({ scans, typed }: Services): vscode.Disposable {
  /**
   * Leaves a finding that the user saw as unmarked, and an unmarked line that they typed. Other
   * text, which had no score yet, is stripped if the final scan flags it.
   */
  const stripShown = async (
    document: vscode.TextDocument,
    isWanted: (span: Span) => boolean,
    place?: string,
  ): Promise<void> => {
    const scan = scans.open(document);
    const shown = scan.view;
    const view = await scan.finalView();
    const all = view.findings.filter(isWanted);
    if (all.length === 0) return tellNothingFound(view, place);
    const [wasMarked, wasScored] = [shown?.findings, shown?.analysis.sentences].map(isAmong);
    const findings = all.filter(
      (each) => wasMarked(each) || !(wasScored(each) || typed.covers(document, each)),
    );
    if (findings.length > 0 && !(await strip(scan, view, findings))) return;
    if (all.length === findings.length) return;
    void vscode.window.showInformationMessage(
      `Winnow left ${count(all.length - findings.length, 'finding')} that had not been marked yet. Look, and strip again if you agree.`,
    );
  };

  return vscode.Disposable.from(
    registerCommand('winnow.scan', async () =>
      tellFindings(await scans.open(requireDocument()).finalView()),
    ),
    registerCommand('winnow.cancelScan', () => scans.find(activeDocument())?.cancel()),
    registerCommand('winnow.stripAll', async (uri?: unknown) => {
      const document = await documentFor(uri);
      await stripShown(document, () => true);
      // Focus the document: if a walkthrough has the focus, Undo would not reach it.
      if (!vscode.window.activeTextEditor) await showInEditor(document);
    }),
    registerCommand('winnow.scanSelection', async () => {
      const { document, isSelected } = readSelection();
      const scan = scans.open(document);
      const view = await scan.finalView();
      const findings = view.findings.filter(isSelected);
      if (findings.length === 0) return tellNothingFound(view, 'the selection');
      void showFailure(async () => {
        const message = `Winnow has ${count(findings.length, 'finding')} in the selection.`;
        if (await vscode.window.showInformationMessage(message, 'Strip')) {
          await strip(scan, view, findings);
        }
      });
    }),
    registerCommand('winnow.stripSelection', async () => {
      const { document, isSelected } = readSelection();
      await stripShown(document, isSelected, 'the selection');
    }),
    registerCommand('winnow.nextFinding', () => goToFinding(scans, 'next')),
    registerCommand('winnow.previousFinding', () => goToFinding(scans, 'previous')),
    registerCommand('winnow.goToArticle', () => goToArticle(scans)),
  );
}

/** A finding counts if it is wholly selected. The whole document is still scored, for context. */
function readSelection(): { document: vscode.TextDocument; isSelected: (span: Span) => boolean } {
  const { document, selections } = requireEditor();
  const spans = selections.filter(({ isEmpty }) => !isEmpty).map((s) => toSpan(document, s));
  if (spans.length === 0) throw new UserError('Select some text first.');
  return { document, isSelected: (finding) => spans.some((span) => contains(span, finding)) };
}

async function goToFinding(scans: Scans, direction: 'next' | 'previous'): Promise<void> {
  const editor = requireEditor();
  const scan = scans.open(editor.document);
  const view = scan.view?.findings.length ? scan.view : await scan.finalView();
  const blocks = blocksOf(view);
  if (blocks.length === 0) return tellNothingFound(view);

  const { selection } = editor;
  const offset = editor.document.offsetAt(selection.start);
  const block =
    direction === 'next'
      ? (blocks.find(({ start }) => start > offset || (start === offset && selection.isEmpty)) ??
        blocks[0])
      : (blocks.findLast(({ start }) => start < offset) ?? blocks[blocks.length - 1]);
  reveal(editor, block);
  const place = `${blocks.indexOf(block) + 1} of ${blocks.length}`;
  showBriefly(`${place}, ${nameOfBlock(view, block).toLowerCase()}.`);
}

async function goToArticle(scans: Scans): Promise<void> {
  const document = requireDocument();
  const start = articleStart(await scans.open(document).finalView());
  if (start === undefined) throw new UserError('Winnow found no article in this document.');
  const position = document.positionAt(start);
  const editor = await showInEditor(document);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.AtTop);
}
