import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { requireDocument, showInEditor } from '../activeDocument';
import { registerCommand, showBriefly, tellNothingFound } from '../commands';
import { toRange } from '../ranges';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { foldsWithin, type LineRange } from './foldRanges';
import { blocksOf, type NoiseBlock } from './noiseBlocks';
import { noteFolded, watchFolds } from './unfold';

const LANGUAGES = ['markdown', 'plaintext'];

/** Makes blocks of noise foldable, beside what the editor folds by itself. */
export function registerFolding(scans: Scans): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  /** The folding ranges that a version of a document has without Winnow. */
  const existing = new WeakMap<vscode.TextDocument, { version: number; ranges: LineRange[] }>();
  const reading = new WeakMap<vscode.TextDocument, Promise<LineRange[]>>();

  /** This queries every folding provider, so Winnow's own returns nothing while it runs. */
  const readExisting = (document: vscode.TextDocument): Promise<LineRange[]> => {
    const read = async (): Promise<LineRange[]> => {
      const { version, uri } = document;
      try {
        const ranges = await vscode.commands.executeCommand<LineRange[] | undefined>(
          'vscode.executeFoldingRangeProvider',
          uri,
        );
        existing.set(document, { version, ranges: ranges ?? [] });
        return ranges ?? [];
      } finally {
        reading.delete(document);
        changed.fire();
      }
    };
    if (!reading.has(document)) reading.set(document, read());
    return reading.get(document)!;
  };

  const provider: vscode.FoldingRangeProvider = {
    onDidChangeFoldingRanges: changed.event,
    async provideFoldingRanges(document) {
      if (reading.has(document) || !scans.find(document)?.view?.findings.length) return undefined;
      const { version } = document;
      const known = existing.get(document);
      const ranges = known?.version === version ? known.ranges : await readExisting(document);
      const view = scans.find(document)?.view;
      if (view?.version !== version) return undefined;
      // VS Code stops folding by indentation once a provider answers, so add those ranges.
      const indented = document.languageId === 'plaintext' ? ranges : [];
      return [...indented, ...noiseFolds(document, view, ranges)];
    },
  };

  return vscode.Disposable.from(
    changed,
    vscode.languages.registerFoldingRangeProvider(LANGUAGES, provider),
    watchFolds(),
    scans.watchViews(() => changed.fire()),
    registerCommand('winnow.foldNoise', async () => {
      const document = requireDocument();
      requireFolding(document);
      const view = await scans.open(document).finalView();
      if (view.findings.length === 0) return tellNothingFound(view);
      await showInEditor(document);
      // Read afresh, as Markdown's own provider may have started since.
      const ranges = await readExisting(document);
      if (scans.find(document)?.view?.version !== view.version) return;
      const selectionLines = noiseFolds(document, view, ranges).map(({ start }) => start);
      if (selectionLines.length === 0) return showBriefly('no block is long enough to fold.');
      noteFolded(document);
      await vscode.commands.executeCommand('editor.fold', { levels: 1, selectionLines });
    }),
  );
}

/** Under other settings VS Code ignores Winnow's ranges, and would fold the sections around them. */
function requireFolding(document: vscode.TextDocument): void {
  if (!LANGUAGES.includes(document.languageId)) {
    throw new UserError('Winnow folds noise in plain text and Markdown only.');
  }
  const editor = vscode.workspace.getConfiguration('editor', document);
  const isDefault =
    editor.get('folding') &&
    editor.get('foldingStrategy') === 'auto' &&
    !editor.get('defaultFoldingRangeProvider');
  if (isDefault) return;
  throw new UserError(
    'To fold noise, reset editor.folding, editor.foldingStrategy and editor.defaultFoldingRangeProvider to their defaults.',
  );
}

function noiseFolds(
  document: vscode.TextDocument,
  view: ScanView,
  existing: readonly LineRange[],
): LineRange[] {
  // Over this limit VS Code drops folding ranges, including the document's own.
  const limit = vscode.workspace
    .getConfiguration('editor', document)
    .get('foldingMaximumRegions', 5000);
  const folds: LineRange[] = [];
  for (const block of blocksOf(view)) {
    if (existing.length + folds.length >= limit) break;
    folds.push(...foldsWithin(linesOf(document, block), existing));
  }
  return folds.slice(0, Math.max(0, limit - existing.length));
}

/** Leaves out the last line if content follows on it, and takes in a document's final blank lines. */
function linesOf(document: vscode.TextDocument, block: NoiseBlock): LineRange {
  const { start, end } = toRange(document, block);
  if (document.lineAt(end).text.slice(end.character).trim() !== '') {
    return { start: start.line, end: end.line - 1 };
  }
  let next = end.line + 1;
  while (next < document.lineCount && document.lineAt(next).isEmptyOrWhitespace) next++;
  const endsDocument = next === document.lineCount && start.line < end.line;
  return { start: start.line, end: endsDocument ? next - 1 : end.line };
}
