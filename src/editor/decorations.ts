import * as vscode from 'vscode';
import { editorsOf, toRange } from './documents';
import { showsHeat } from './heatMap';
import type { Scans } from './scans';
import type { ScanView } from './scanView';

const SHADES = ['weak', 'medium', 'strong'];

/** Shades each finding by how far its score lies above the threshold. */
export function registerDecorations(scans: Scans): vscode.Disposable {
  const shades = SHADES.map((shade) =>
    createDecoration({
      backgroundColor: new vscode.ThemeColor(`winnow.${shade}NoiseBackground`),
      outlineColor: new vscode.ThemeColor('winnow.noiseBorder'),
      outlineStyle: shade === 'strong' ? 'solid' : shade === 'medium' ? 'dashed' : 'dotted',
    }),
  );
  // The heat map owns the background while it is on.
  const outline = createDecoration({
    outlineColor: new vscode.ThemeColor('winnow.noiseForeground'),
    outlineStyle: 'solid',
  });
  const types = [...shades, outline];
  const painted = new WeakMap<vscode.TextEditor, ScanView | undefined>();

  const paint = (editor: vscode.TextEditor): void => {
    const view = scans.find(editor.document)?.view;
    if (painted.get(editor) === view) return;
    painted.set(editor, view);
    const heatMap = showsHeat(editor.document);
    const ranges = types.map((): vscode.Range[] => []);
    for (const finding of view?.findings ?? []) {
      const index = heatMap ? shades.length : shadeOf(finding.score, view!.threshold);
      ranges[index].push(toRange(editor.document, finding));
    }
    types.forEach((type, index) => editor.setDecorations(type, ranges[index]));
  };

  return vscode.Disposable.from(
    ...types,
    scans.watch((document) => editorsOf(document).forEach(paint)),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  );
}

function shadeOf(score: number, threshold: number): number {
  const margin = threshold < 1 ? (score - threshold) / (1 - threshold) : 1;
  return margin < 0.4 ? 0 : margin < 0.85 ? 1 : 2;
}

function createDecoration(style: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    ...style,
    borderRadius: '2px',
    outlineWidth: '1px',
    overviewRulerColor: new vscode.ThemeColor('winnow.noiseForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}
