import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { mishearInChild } from '../../research/speech/client';
import { showBriefly, waitWithProgress } from '../commands';
import { formatOf, lengthOf, refuseOversized } from '../documents';
import type { SpeechChoices } from './speechChoices';
import type { SwappedWords } from './swappedWords';

/** Opens a copy of `source` as a speech recogniser might have written it. */
export async function openMisheardCopy(
  source: vscode.TextDocument,
  { level, wer, seed }: SpeechChoices,
  script: string,
  swappedWords: SwappedWords,
): Promise<void> {
  refuseOversized(lengthOf(source));
  const controller = new AbortController();
  const strength = wer === undefined ? { level } : { wer };
  const request = { text: source.getText(), format: formatOf(source), strength, seed };
  const misheard = await waitWithProgress({
    title: 'Winnow: finding words that sound alike',
    result: mishearInChild(script, request, controller.signal),
    cancel: () => controller.abort(),
  });
  const count = misheard.spans.length;
  if (count === 0) {
    throw new UserError(
      'No word was swapped: the noise is too weak, or the text has no English sentence.',
    );
  }
  const copy = await vscode.workspace.openTextDocument({
    language: source.languageId,
    content: misheard.text,
  });
  swappedWords.mark(copy, misheard);
  await vscode.window.showTextDocument(copy);
  showBriefly(
    `swapped ${count === 1 ? 'one word' : `${count} words`}. Hover over one for the original.`,
  );
}
