import { sortBy } from 'es-toolkit';
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { count } from '../../base/wording';
import { excerpt } from '../../corpus/reports/places';
import { editBetween } from '../../engine/changes';
import type { Finding } from '../../scoring/findings';
import { applyEdits, insertedRanges, inverseOf, type TextEdit } from '../../text/edits';
import { shifted } from '../../text/span';
import { fileNameOf } from '../documents';
import type { ScanView } from '../scanning/scanView';
import type { TypedLines } from '../scanning/typedLines';
import { wordsOf } from './markdown';
import { applyToVersion } from './strip';

const QUOTED_FINDINGS = 3;
const SCHEME = 'winnow-stripped';
/** The two sides of each diff, by URI, until the editor has read them. */
const sides = new Map<string, string>();

export function registerStripDiff(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => sides.get(String(uri)) ?? '',
  });
}

/** Says what a save has stripped, and offers to show all of it or to put it back. */
export async function tellStripped(
  document: vscode.TextDocument,
  view: ScanView,
  findings: readonly Finding[],
  edits: readonly TextEdit[],
  typed: TypedLines,
): Promise<void> {
  // The lowest scores come first, as the writer's own lines are likeliest to be among them.
  const quotes = sortBy(findings, ['score'])
    .slice(0, QUOTED_FINDINGS)
    .map((each) => `“${excerpt(wordsOf(document, view, each))}”`);
  const rest = findings.length - quotes.length;
  const left = view.findings.length - findings.length;
  const name = fileNameOf(document.uri);
  // A notification would render a Markdown link, which can run a command.
  const message = [
    `Winnow stripped ${count(findings.length, 'finding')} from ${name} on saving: ${quotes.join(', ')}`,
    rest > 0 ? ` and ${rest} more.` : '.',
    left > 0 ? ` It spared ${left} that you typed or that it was unsure of.` : '',
  ]
    .join('')
    .replaceAll('](', '] (');
  let answer = await vscode.window.showInformationMessage<string>(message, 'Undo', 'Show All');
  if (answer === 'Show All') {
    await showDiff(name, [view.text, applyEdits(view.text, edits)]);
    answer = await vscode.window.showInformationMessage(message, 'Undo');
  }
  if (answer === 'Undo') await restore(document, view.text, edits, typed);
}

async function showDiff(name: string, texts: string[]): Promise<void> {
  const uris = texts.map((text) => {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: randomUUID() });
    sides.set(String(uri), text);
    return uri;
  });
  await vscode.commands.executeCommand('vscode.diff', ...uris, `${name}: stripped on saving`);
  for (const uri of uris) sides.delete(String(uri));
}

/** Reverts `edits` of the text `before`. If later changes overlap them, opens `before` as a copy. */
async function restore(
  saved: vscode.TextDocument,
  before: string,
  edits: readonly TextEdit[],
  typed: TypedLines,
): Promise<void> {
  const document = saved.isClosed ? await vscode.workspace.openTextDocument(saved.uri) : saved;
  if (document.getText() === before) return;
  const inverse = inverseOf(before, edits);
  const since = editBetween(applyEdits(before, edits), document.getText());
  const earlier = inverse.filter(({ end }) => end <= since.start);
  const later = inverse.slice(earlier.length);
  if (later.some(({ start }) => start < since.end)) {
    const copy = { content: before, language: document.languageId };
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(copy));
    return void vscode.window.showInformationMessage(
      'The document has been edited since, so this copy holds its text from before the strip.',
    );
  }
  const growth = since.newText.length - (since.end - since.start);
  const insertions = [...earlier, ...shifted(later, growth)];
  const wasSaved = !document.isDirty;
  await applyToVersion(document, document.version, insertions);
  // Otherwise the next save would strip the same text again.
  typed.add(document, insertedRanges(insertions));
  if (wasSaved) await document.save();
}
