import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { moveTruth, type Truth } from '../../research/injection/groundTruth';
import { injectNoise } from '../../research/injection/inject';
import { readPool } from '../../research/injection/noisePools';
import { Random } from '../../research/random';
import { mishearInChild } from '../../research/speech/client';
import { editorsOf, requireDocument } from '../activeDocument';
import { registerCommand, runQuietly, showBriefly } from '../commands';
import { formatOf, isJsonLines, refuseOversized } from '../documents';
import { lengthOf } from '../ranges';
import type { Services } from '../services';
import { GroundTruth } from './groundTruth';
import {
  askChoices,
  parseChoices,
  type PieceChoices,
  type SpeechChoices,
} from './injectionChoices';
import { registerNoiseMarks } from './noiseMarks';

/** Opens a noisy copy of the active document. */
export function registerInjection({ context, scans }: Services): vscode.Disposable {
  const marks = registerNoiseMarks();
  const truth = new GroundTruth(context.workspaceState, (document) =>
    editorsOf(document).forEach(marks.paint),
  );
  // The editor may have changed the new document's line endings.
  const setTruth = (copy: vscode.TextDocument, made: Truth): void =>
    truth.set(copy, moveTruth(made, copy.getText()));

  const injectPieces = async (
    source: vscode.TextDocument,
    choices: PieceChoices,
  ): Promise<void> => {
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
    const copy = await openCopy(source, text);
    setTruth(copy, { kind, text, spans });
    await vscode.commands.executeCommand('winnow.panel.focus');
    marks.paint(await vscode.window.showTextDocument(copy));
    await scans.open(copy).refresh();
  };

  const mishear = async (source: vscode.TextDocument, choices: SpeechChoices): Promise<void> => {
    const { level, wer, seed } = choices;
    refuseOversized(lengthOf(source));
    const strength = wer === undefined ? { level } : { wer };
    const request = { text: source.getText(), format: formatOf(source), strength, seed };
    const { text, spans: swaps } = await runQuietly(
      'Winnow: finding words that sound alike',
      (signal) => mishearInChild(context.asAbsolutePath('dist/speech.js'), request, signal),
    );
    if (swaps.length === 0) {
      throw new UserError(
        'No word was swapped: the noise is too weak, or the text has no English sentence.',
      );
    }
    const copy = await openCopy(source, text);
    setTruth(copy, { kind: 'asr', text, spans: swaps });
    marks.paint(await vscode.window.showTextDocument(copy));
    showBriefly(`swapped ${count(swaps.length, 'word')}. Hover over one for the original.`);
  };

  return vscode.Disposable.from(
    marks,
    truth,
    registerCommand('winnow.inject', async (argument?: unknown) => {
      const source = requireDocument();
      if (isJsonLines(source)) {
        throw new UserError('To add noise to a dataset, run "winnow inject" on the command line.');
      }
      const choices = argument === undefined ? await askChoices() : parseChoices(argument);
      await (choices.kind === 'asr' ? mishear(source, choices) : injectPieces(source, choices));
    }),
  );
}

function openCopy(source: vscode.TextDocument, content: string): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument({ language: source.languageId, content });
}
