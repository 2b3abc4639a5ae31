import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { injectNoise } from '../../research/injection/inject';
import { readPool } from '../../research/injection/readPool';
import { Random } from '../../research/random';
import { registerCommand } from '../commands';
import { formatOf, lengthOf, refuseOversized, requireDocument } from '../documents';
import { registerUnderline } from '../features/highlights';
import type { Services } from '../scanning/scans';
import { askChoices, parseChoices } from './injectionChoices';
import { injectedDocuments } from './injectionOutcome';
import { MisheardCopies } from './misheardCopies';

/** Opens a noisy copy of the active document, and underlines the noise that was put in. */
export function registerInjection({ context, scans }: Services): vscode.Disposable {
  const misheardCopies = new MisheardCopies(context.asAbsolutePath('dist/speech.js'));
  const underline = registerUnderline({ borderStyle: 'none none solid none' }, (document) => {
    const injected = injectedDocuments.get(document);
    return injected && (document.getText() === injected.text ? injected.spans : []);
  });

  const inject = async (argument?: unknown): Promise<void> => {
    const source = requireDocument();
    if (source.languageId === 'jsonl') {
      throw new UserError('To add noise to a dataset, run "winnow inject" on the command line.');
    }
    const choices = argument === undefined ? await askChoices() : parseChoices(argument);
    if (!choices) return;
    if (choices.kind === 'asr') return misheardCopies.open(source, choices);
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
    await vscode.window.showTextDocument(copy);
    underline.paint(copy);
    await scans.open(copy).refresh();
  };

  return vscode.Disposable.from(
    underline,
    misheardCopies,
    registerCommand('winnow.inject', inject),
  );
}
