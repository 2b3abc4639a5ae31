import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { TRAITS } from '../../scoring/methods';
import { overlaps } from '../../text/span';
import { editorsOf, toRange, visibleSpan } from '../documents';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { readSettings } from '../settings';

const SHADES = ['weak', 'medium', 'strong'];
const BLUE = '48, 120, 235';
const RED = '235, 60, 60';
const OPACITIES = [0.09, 0.15, 0.21, 0.27];
/** Only this many characters around the screen are painted, so length costs nothing. */
const MARGIN = 30_000;

/** Shades each finding by how far its score lies above the threshold. */
export function registerShading(scans: Scans): vscode.Disposable {
  const shades = SHADES.map((shade) =>
    createFindingDecoration({
      backgroundColor: new vscode.ThemeColor(`winnow.${shade}NoiseBackground`),
      outlineColor: new vscode.ThemeColor('winnow.noiseBorder'),
      outlineStyle: shade === 'strong' ? 'solid' : shade === 'medium' ? 'dashed' : 'dotted',
    }),
  );
  // The heat map owns the background while it is on.
  const outline = createFindingDecoration({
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

function shadeOf(score: number, threshold: number): number {
  const margin = threshold < 1 ? (score - threshold) / (1 - threshold) : 1;
  return margin < 0.4 ? 0 : margin < 0.85 ? 1 : 2;
}

function levelOf(score: number, threshold: number): number {
  const isRed = score >= threshold;
  const distance = Math.abs(score - threshold) / ((isRed ? 1 - threshold : threshold) || 1);
  const depth = Math.min(OPACITIES.length - 1, Math.floor(distance * OPACITIES.length));
  return isRed ? OPACITIES.length + depth : depth;
}

function createFindingDecoration(
  style: vscode.DecorationRenderOptions,
): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    ...style,
    borderRadius: '2px',
    outlineWidth: '1px',
    overviewRulerColor: new vscode.ThemeColor('winnow.noiseForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}
