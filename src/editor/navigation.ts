import * as vscode from 'vscode';
import { KIND_LABELS } from '../scoring/analysis';
import type { Span } from '../text/span';
import { registerCommand, showBriefly } from './commands';
import { tellNothingFound } from './documentCommands';
import { requireEditor, toRange } from './documents';
import { finalView } from './finalView';
import type { Scans } from './scans';

export function registerNavigation(scans: Scans): vscode.Disposable {
  const step = async (direction: 'next' | 'previous'): Promise<void> => {
    const editor = requireEditor();
    const scan = scans.open(editor.document);
    const view = scan.view?.findings.length ? scan.view : await finalView(scan);
    const { findings } = view;
    if (findings.length === 0) return tellNothingFound(view, 'this document');

    const { selection } = editor;
    const offset = editor.document.offsetAt(selection.start);
    const finding =
      direction === 'next'
        ? (findings.find(
            ({ start }) => start > offset || (start === offset && selection.isEmpty),
          ) ?? findings[0])
        : (findings.findLast(({ start }) => start < offset) ?? findings[findings.length - 1]);
    reveal(editor, finding);
    const place = `${findings.indexOf(finding) + 1} of ${findings.length}`;
    showBriefly(`${place}, ${KIND_LABELS[finding.kind].toLowerCase()}.`);
  };
  return vscode.Disposable.from(
    registerCommand('winnow.nextFinding', () => step('next')),
    registerCommand('winnow.previousFinding', () => step('previous')),
  );
}

export function reveal(editor: vscode.TextEditor, span: Span): void {
  const range = toRange(editor.document, span);
  editor.selection = new vscode.Selection(range.start, range.end);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
