import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { TRAITS } from '../scoring/methods';
import { overlaps } from '../text/span';
import { editorsOf, toRange, visibleSpan } from './documents';
import type { Scans } from './scans';
import { readSettings } from './settings';

const BLUE = '48, 120, 235';
const RED = '235, 60, 60';
const OPACITIES = [0.09, 0.15, 0.21, 0.27];
/** Only this many characters around the screen are painted, so length costs nothing. */
const MARGIN = 30_000;

/** Paints every sentence or token: blue below the threshold, red above, deeper the further from it. */
export function registerHeatMap(scans: Scans): vscode.Disposable {
  const types = [BLUE, RED].flatMap((colour) =>
    OPACITIES.map((opacity) =>
      vscode.window.createTextEditorDecorationType({
        backgroundColor: `rgba(${colour}, ${opacity})`,
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      }),
    ),
  );

  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    const view = showsHeat(document) ? scans.find(document)?.view : undefined;
    const ranges = types.map((): vscode.Range[] => []);
    const visible = visibleSpan(editor);
    const nearby = { start: visible.start - MARGIN, end: visible.end + MARGIN };
    for (const sentence of view?.analysis.sentences ?? []) {
      if (sentence.exempt || !overlaps(sentence, nearby)) continue;
      ranges[levelOf(sentence.score, view!.threshold)].push(toRange(document, sentence));
    }
    types.forEach((type, index) => editor.setDecorations(type, ranges[index]));
  };
  const paintScanned = debounce(() => {
    vscode.window.visibleTextEditors.filter(({ document }) => scans.find(document)).forEach(paint);
  }, 60);

  return vscode.Disposable.from(
    ...types,
    { dispose: paintScanned.cancel },
    scans.watch((document) => editorsOf(document).forEach(paint)),
    vscode.window.onDidChangeVisibleTextEditors(paintScanned),
    vscode.window.onDidChangeTextEditorVisibleRanges(paintScanned),
  );
}

/** Few tokens pass the threshold by themselves, so a method that scores them always shades them all. */
export function showsHeat(document: vscode.TextDocument): boolean {
  const { heatMap, method } = readSettings(document);
  return heatMap || TRAITS[method].unit === 'token';
}

function levelOf(score: number, threshold: number): number {
  const isRed = score >= threshold;
  const distance = Math.abs(score - threshold) / ((isRed ? 1 - threshold : threshold) || 1);
  const depth = Math.min(OPACITIES.length - 1, Math.floor(distance * OPACITIES.length));
  return isRed ? OPACITIES.length + depth : depth;
}
