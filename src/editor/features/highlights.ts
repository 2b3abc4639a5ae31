import { throttle } from 'es-toolkit';
import * as vscode from 'vscode';
import { TRAITS } from '../../scoring/methods';
import { outside, overlaps, type Span } from '../../text/span';
import { editorsOf } from '../activeDocument';
import { toRange, toSpan, visibleSpan } from '../ranges';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { readSettings } from '../settings';
import { blocksOf } from './noiseBlocks';

const SHADES = { weak: 'dotted', medium: 'dashed', strong: 'solid' };
const BLUE = '48, 120, 235';
const RED = '235, 60, 60';
const OPACITIES = [0.09, 0.15, 0.21, 0.27];
/** Only this many characters around the viewport are decorated, so long documents are no slower. */
const MARGIN = 30_000;
const REPAINT_MILLISECONDS = 60;

/** Dims each finding, and tints it by how far its score lies above the threshold. */
export function registerDimming(scans: Scans): vscode.Disposable {
  const shades = Object.entries(SHADES).map(([shade, outlineStyle]) =>
    createFindingDecoration({
      color: new vscode.ThemeColor('winnow.noiseText'),
      backgroundColor: new vscode.ThemeColor(`winnow.${shade}NoiseBackground`),
      outlineColor: new vscode.ThemeColor('winnow.noiseBorder'),
      outlineStyle,
    }),
  );
  // While the heat map colours the text, a finding gets only an outline.
  const outlined = createFindingDecoration({
    outlineColor: new vscode.ThemeColor('winnow.noiseForeground'),
    outlineStyle: 'solid',
  });
  // Selected noise is not dimmed, so that it can be read. High-contrast themes fade the selection
  // while the panel has the focus, so there it gets the selection's full colour.
  const selected = createFindingDecoration({
    backgroundColor: new vscode.ThemeColor('winnow.selectedNoiseBackground'),
  });

  return paintNearScreen(scans, [...shades, outlined, selected], (editor, view, nearby) => {
    const { document } = editor;
    const findings = view.findings.filter((finding) => overlaps(finding, nearby));
    const selections = editor.selections
      .filter(({ isEmpty }) => !isEmpty)
      .map((selection) => toSpan(document, selection))
      .sort((a, b) => a.start - b.start);
    const unselected = outside(findings, selections);
    const hasHeat = showsHeat(document);
    return [
      ...shades.map((_, shade) =>
        unselected.filter(({ score }) => !hasHeat && shadeOf(score, view.threshold) === shade),
      ),
      hasHeat ? findings : [],
      outside(findings, unselected),
    ];
  });
}

/** Marks each block in the overview ruler, which shows the whole document. */
export function registerRulerMarks(scans: Scans): vscode.Disposable {
  const ruler = vscode.window.createTextEditorDecorationType({
    overviewRulerColor: new vscode.ThemeColor('winnow.noiseForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    const view = scans.find(document)?.view;
    const ranges = view && blocksOf(view).map((block) => toRange(document, block));
    editor.setDecorations(ruler, ranges ?? []);
  };

  return vscode.Disposable.from(
    ruler,
    scans.watchViews((document) => editorsOf(document).forEach(paint)),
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

  return paintNearScreen(scans, types, ({ document }, view, nearby) => {
    const spans = types.map((): Span[] => []);
    for (const sentence of showsHeat(document) ? view.analysis.sentences : []) {
      if (sentence.exempt || !overlaps(sentence, nearby)) continue;
      spans[levelOf(sentence.score, view.threshold)].push(sentence);
    }
    return spans;
  });
}

/** Keeps `types` painted on what `spansOf` returns for each, as the user edits, scrolls and selects. */
function paintNearScreen(
  scans: Scans,
  types: vscode.TextEditorDecorationType[],
  spansOf: (editor: vscode.TextEditor, view: ScanView, nearby: Span) => Span[][],
): vscode.Disposable {
  const paintedVersions = new WeakMap<vscode.TextEditor, number>();
  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    const view = scans.find(document)?.view;
    const { start, end } = visibleSpan(editor);
    const spans = view ? spansOf(editor, view, { start: start - MARGIN, end: end + MARGIN }) : [];
    types.forEach((type, index) =>
      editor.setDecorations(type, spans.at(index)?.map((span) => toRange(document, span)) ?? []),
    );
    paintedVersions.set(editor, document.version);
  };
  // An edited document is left to `scans.watch`, which waits longer for a long one.
  const repaint = throttle(() => {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const isEdited = (paintedVersions.get(editor) ?? document.version) !== document.version;
      if (scans.find(document) && !isEdited) paint(editor);
    }
  }, REPAINT_MILLISECONDS);

  return vscode.Disposable.from(
    ...types,
    { dispose: repaint.cancel },
    scans.watch((document) => editorsOf(document).forEach(paint)),
    vscode.window.onDidChangeVisibleTextEditors(repaint),
    vscode.window.onDidChangeTextEditorVisibleRanges(repaint),
    vscode.window.onDidChangeTextEditorSelection(repaint),
  );
}

/** Token methods always show the heat map, because few single tokens pass the threshold. */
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
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}
