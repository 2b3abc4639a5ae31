import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { injectNoise } from '../../research/injection/inject';
import { readPool } from '../../research/injection/readPool';
import { Random } from '../../research/random';
import { openMisheardCopy } from '../asr/misheardCopy';
import { SwappedWords } from '../asr/swappedWords';
import { registerCommand } from '../commands';
import {
  editorsOf,
  formatOf,
  lengthOf,
  refuseOversized,
  requireDocument,
  toRange,
} from '../documents';
import type { Services } from '../services';
import { injectedDocuments } from './injected';
import { askChoices, parseChoices } from './questions';

/** Opens a noisy copy of the active document, and underlines the noise that was put in. */
export function registerInjection({ context, scans }: Services): vscode.Disposable {
  const swappedWords = new SwappedWords();
  const underline = vscode.window.createTextEditorDecorationType({
    borderColor: new vscode.ThemeColor('charts.purple'),
    borderStyle: 'none none solid none',
    borderWidth: '2px',
  });
  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    const injected = injectedDocuments.get(document);
    if (!injected) return;
    const spans = document.getText() === injected.text ? injected.spans : [];
    editor.setDecorations(
      underline,
      spans.map((span) => toRange(document, span)),
    );
  };

  const inject = async (argument?: unknown): Promise<void> => {
    const source = requireDocument();
    if (source.languageId === 'jsonl') {
      throw new UserError('To add noise to a dataset, run "winnow inject" on the command line.');
    }
    const choices = argument === undefined ? await askChoices() : parseChoices(argument);
    if (!choices) return;
    if (choices.kind === 'asr')
      return openMisheardCopy(
        source,
        choices,
        context.asAbsolutePath('dist/speech.js'),
        swappedWords,
      );
    const { kind, amount, seed, pools } = choices;
    refuseOversized(lengthOf(source) / (1 - amount));
    const injection = { kind, amount, pool: await readPool(kind, pools), format: formatOf(source) };
    const { text, spans } = injectNoise(source.getText(), injection, Random.forDocument(seed, 0));
    if (spans.length === 0) {
      throw new UserError(
        amount === 0
          ? 'An amount of 0 adds no noise.'
          : 'This document has no sentence to put noise beside.',
      );
    }
    const copy = await vscode.workspace.openTextDocument({
      language: source.languageId,
      content: text,
    });
    injectedDocuments.set(copy, { kind, text, spans });
    await vscode.commands.executeCommand('winnow.panel.focus');
    paint(await vscode.window.showTextDocument(copy));
    await scans.open(copy).refresh();
  };

  return vscode.Disposable.from(
    underline,
    swappedWords,
    registerCommand('winnow.inject', inject),
    vscode.workspace.onDidChangeTextDocument(({ document }) => editorsOf(document).forEach(paint)),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  );
}
