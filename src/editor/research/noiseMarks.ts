import * as vscode from 'vscode';
import { EDITABLE } from '../documents';
import { plainMarkdown } from '../features/markdown';
import { toRange } from '../ranges';
import { spanAt } from '../scanning/scanView';
import { truthOf } from './groundTruth';

interface NoiseMarks extends vscode.Disposable {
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
    const { kind, spans = [] } = truthOf(document) ?? {};
    const ranges = spans.map((span) => toRange(document, span));
    editor.setDecorations(dotted, kind === 'asr' ? ranges : []);
    editor.setDecorations(solid, kind === 'asr' ? [] : ranges);
  };

  const subscriptions = vscode.Disposable.from(
    solid,
    dotted,
    vscode.languages.registerHoverProvider(EDITABLE, { provideHover: hoverOverSwap }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  );
  return Object.assign(subscriptions, { paint });
}

function hoverOverSwap(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | undefined {
  const swap = spanAt(truthOf(document)?.spans ?? [], document.offsetAt(position));
  if (!swap?.original) return undefined;
  const content = `Misheard. The original word is **${plainMarkdown(swap.original)}**.`;
  return new vscode.Hover(new vscode.MarkdownString(content), toRange(document, swap));
}
