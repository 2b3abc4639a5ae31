import * as vscode from 'vscode';
import type { TextEdit } from '../text/edits';
import type { Span } from '../text/span';

export function lengthOf(document: vscode.TextDocument): number {
  return document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
}

export function toRange(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

export function toSpan(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  return { start: document.offsetAt(start), end: document.offsetAt(end) };
}

export function toEdit(change: vscode.TextDocumentContentChangeEvent): TextEdit {
  const { rangeOffset, rangeLength, text } = change;
  return { start: rangeOffset, end: rangeOffset + rangeLength, newText: text };
}

export function visibleSpan({ document, visibleRanges }: vscode.TextEditor): Span {
  if (visibleRanges.length === 0) return { start: 0, end: 0 };
  const visible = visibleRanges.reduce((all, range) => all.union(range));
  return toSpan(document, visible);
}

export function reveal(editor: vscode.TextEditor, span: Span): void {
  const range = toRange(editor.document, span);
  editor.selection = new vscode.Selection(range.start, range.end);
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
