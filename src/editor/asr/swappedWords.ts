import * as vscode from 'vscode';
import type { Misheard, Swap } from '../../research/speech/levels';
import { EDITABLE, editorsOf, toRange } from '../documents';
import { plainMarkdown } from '../plainMarkdown';

/** Underlines the misheard words of noisy copies, and shows the original of each in a hover. */
export class SwappedWords implements vscode.Disposable {
  readonly #copies = new WeakMap<vscode.TextDocument, { made: Misheard; swaps: Swap[] }>();
  readonly #underline = vscode.window.createTextEditorDecorationType({
    borderColor: new vscode.ThemeColor('charts.purple'),
    borderStyle: 'none none dotted none',
    borderWidth: '2px',
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  readonly #subscriptions = vscode.Disposable.from(
    this.#underline,
    vscode.languages.registerHoverProvider(EDITABLE, {
      provideHover: (document, position) => this.#hover(document, position),
    }),
    vscode.workspace.onDidChangeTextDocument((event) => this.#follow(event)),
    vscode.window.onDidChangeVisibleTextEditors((editors) =>
      editors.forEach((editor) => this.#paint(editor)),
    ),
  );

  mark(copy: vscode.TextDocument, made: Misheard): void {
    this.#copies.set(copy, { made, swaps: made.spans });
    for (const editor of editorsOf(copy)) this.#paint(editor);
  }

  dispose(): void {
    this.#subscriptions.dispose();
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
    for (const editor of editorsOf(document)) this.#paint(editor);
  }

  #paint(editor: vscode.TextEditor): void {
    const ranges = this.#copies
      .get(editor.document)
      ?.swaps.map((swap) => toRange(editor.document, swap));
    if (ranges) editor.setDecorations(this.#underline, ranges);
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
