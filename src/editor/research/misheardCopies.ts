import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { mishearInChild } from '../../research/speech/client';
import type { Misheard, Swap } from '../../research/speech/levels';
import { showBriefly } from '../commands';
import { EDITABLE, formatOf, lengthOf, refuseOversized, toRange } from '../documents';
import { registerUnderline } from '../features/highlights';
import { plainMarkdown } from '../features/markdown';
import { runQuietly } from '../progress';
import type { SpeechChoices } from './injectionChoices';

/** Copies as a speech recogniser might have written them. A hover shows each swapped word's original. */
export class MisheardCopies implements vscode.Disposable {
  readonly #script: string;
  readonly #copies = new WeakMap<vscode.TextDocument, { made: Misheard; swaps: Swap[] }>();
  // Before the underline, so that an edit moves the swaps before they are painted.
  readonly #subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.#follow(event)),
    vscode.languages.registerHoverProvider(EDITABLE, {
      provideHover: (document, position) => this.#hover(document, position),
    }),
  );
  readonly #underline = registerUnderline(
    {
      borderStyle: 'none none dotted none',
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    },
    (document) => this.#copies.get(document)?.swaps,
  );

  constructor(script: string) {
    this.#script = script;
  }

  async open(source: vscode.TextDocument, { level, wer, seed }: SpeechChoices): Promise<void> {
    refuseOversized(lengthOf(source));
    const strength = wer === undefined ? { level } : { wer };
    const request = { text: source.getText(), format: formatOf(source), strength, seed };
    const misheard = await runQuietly('Winnow: finding words that sound alike', (signal) =>
      mishearInChild(this.#script, request, signal),
    );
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
    this.#copies.set(copy, { made: misheard, swaps: misheard.spans });
    this.#underline.paint(copy);
    await vscode.window.showTextDocument(copy);
    showBriefly(
      `swapped ${count === 1 ? 'one word' : `${count} words`}. Hover over one for the original.`,
    );
  }

  dispose(): void {
    this.#subscriptions.dispose();
    this.#underline.dispose();
  }

  #hover(document: vscode.TextDocument, position: vscode.Position): vscode.Hover | undefined {
    const offset = document.offsetAt(position);
    const swap = this.#copies
      .get(document)
      ?.swaps.find(({ start, end }) => start <= offset && offset <= end);
    if (!swap) return undefined;
    const content = new vscode.MarkdownString(
      `Misheard. The original word is **${plainMarkdown(swap.original)}**.`,
    );
    return new vscode.Hover(content, toRange(document, swap));
  }

  /** A word that is edited loses its mark, and undoing every edit brings all of them back. */
  #follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const copy = this.#copies.get(document);
    if (!copy) return;
    copy.swaps =
      document.getText() === copy.made.text
        ? copy.made.spans
        : contentChanges.reduce(moveSwaps, copy.swaps);
  }
}

function moveSwaps(
  swaps: Swap[],
  { rangeOffset, rangeLength, text }: vscode.TextDocumentContentChangeEvent,
): Swap[] {
  const growth = text.length - rangeLength;
  return swaps.flatMap((swap) => {
    if (swap.end <= rangeOffset) return [swap];
    if (swap.start < rangeOffset + rangeLength) return [];
    return [{ ...swap, start: swap.start + growth, end: swap.end + growth }];
  });
}
