import * as vscode from 'vscode';
import type { Finding } from '../../scoring/findings';
import { collapseWhitespace } from '../../text/span';
import { isJsonLines } from '../documents';
import { type ScanView, textOf } from '../scanning/scanView';
import { plainWords } from './plainWords';

/** Enough for an excerpt, however long the addresses in its links are. */
const LONGEST_SOURCE = 4000;

/** Paragraphs of Markdown, then a row of command links. Only those commands are trusted. */
export function withCommandLinks(
  paragraphs: readonly string[],
  titleByCommand: Record<string, string>,
  argument?: object,
): vscode.MarkdownString {
  const query = argument ? `?${encodeURIComponent(JSON.stringify([argument]))}` : '';
  const links = Object.entries(titleByCommand).map(
    ([command, title]) => `[${title}](command:${command}${query})`,
  );
  const markdown = new vscode.MarkdownString([...paragraphs, links.join(' · ')].join('\n\n'));
  markdown.isTrusted = { enabledCommands: Object.keys(titleByCommand) };
  return markdown;
}

/** Markdown that shows `text` as it is. */
export function plainMarkdown(text: string): string {
  // appendText makes spaces unbreakable, which would keep a long line from wrapping.
  return new vscode.MarkdownString().appendText(text).value.replaceAll('&nbsp;', ' ');
}

/** What a reader sees of a finding. Code and `tidy` findings keep their markup, which was flagged. */
export function wordsOf(document: vscode.TextDocument, view: ScanView, finding: Finding): string {
  const source = textOf(view, finding).slice(0, LONGEST_SOURCE);
  const holdsMarkdown = document.languageId === 'markdown' || isJsonLines(document);
  const isProse = finding.kind !== 'code' && !finding.clutter;
  return holdsMarkdown && isProse ? plainWords(source) : collapseWhitespace(source);
}
