import * as vscode from 'vscode';

/** Markdown that shows `text` as it is. */
export function plainMarkdown(text: string): string {
  // appendText makes spaces unbreakable, which would keep a long line from wrapping.
  return new vscode.MarkdownString().appendText(text).value.replaceAll('&nbsp;', ' ');
}
