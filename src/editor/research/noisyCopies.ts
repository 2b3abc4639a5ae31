import * as vscode from 'vscode';
import type { Noisy } from '../../research/injection/inject';
import type { NoiseKind } from '../../research/injection/noisePools';
import type { Misheard, Swap } from '../../research/speech/levels';
import type { Span } from '../../text/span';
import { EDITABLE, editorsOf, toRange } from '../documents';
import { plainMarkdown } from '../features/markdown';

interface Injected extends Pick<Noisy, 'text' | 'spans'> {
  kind: NoiseKind;
}

/** The open copies with pieces of noise. Their spans hold only while the text is as it was made. */
export const injectedCopies = new WeakMap<vscode.TextDocument, Injected>();
/** The open copies with misheard words. Their swaps move with edits. */
export const misheardCopies = new WeakMap<vscode.TextDocument, { made: Misheard; swaps: Swap[] }>();

export interface NoiseMarks extends vscode.Disposable {
  paint: (editor: vscode.TextEditor) => void;
}

/** Underlines the noise that was put into a copy, and shows a misheard word's original in a hover. */
export function registerNoiseMarks(): NoiseMarks {
  const underline = { borderColor: new vscode.ThemeColor('charts.purple'), borderWidth: '2px' };
  const solid = vscode.window.createTextEditorDecorationType({
    ...underline,
    borderStyle: 'none none solid none',
  });
  const dotted = vscode.window.createTextEditorDecorationType({
    ...underline,
    borderStyle: 'none none dotted none',
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    const rangesOf = (spans: readonly Span[]): vscode.Range[] =>
      spans.map((span) => toRange(document, span));
    const [injected, misheard] = [injectedCopies.get(document), misheardCopies.get(document)];
    if (misheard) editor.setDecorations(dotted, rangesOf(misheard.swaps));
    if (injected) {
      editor.setDecorations(
        solid,
        document.getText() === injected.text ? rangesOf(injected.spans) : [],
      );
    }
  };

  const subscriptions = vscode.Disposable.from(
    solid,
    dotted,
    vscode.languages.registerHoverProvider(EDITABLE, { provideHover: hoverOverSwap }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      followEdit(event);
      editorsOf(event.document).forEach(paint);
    }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  );
  return Object.assign(subscriptions, { paint });
}

function hoverOverSwap(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | undefined {
  const offset = document.offsetAt(position);
  const swaps = misheardCopies.get(document)?.swaps;
  const swap = swaps?.find(({ start, end }) => start <= offset && offset <= end);
  if (!swap) return undefined;
  const content = `Misheard. The original word is **${plainMarkdown(swap.original)}**.`;
  return new vscode.Hover(new vscode.MarkdownString(content), toRange(document, swap));
}

/** A word that is edited loses its mark, and undoing every edit brings all of them back. */
function followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
  const copy = misheardCopies.get(document);
  if (!copy) return;
  const isAsMade = document.getText() === copy.made.text;
  copy.swaps = isAsMade ? copy.made.spans : contentChanges.reduce(moveSwaps, copy.swaps);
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
