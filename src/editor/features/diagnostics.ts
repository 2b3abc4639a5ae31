import * as vscode from 'vscode';
import { toRange } from '../ranges';
import type { Scans } from '../scanning/scans';
import { readSettings } from '../settings';
import { blocksOf, nameOfBlock, type NoiseBlock } from './noiseBlocks';

export const DIAGNOSTIC_SOURCE = 'winnow';
/** The editor shows no more than this for one file. */
export const MAX_DIAGNOSTICS = 1000;

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function registerDiagnostics(scans: Scans): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection(DIAGNOSTIC_SOURCE);

  const publish = (document: vscode.TextDocument): void => {
    const { diagnostics, severity } = readSettings(document);
    const view = diagnostics ? scans.find(document)?.view : undefined;
    const describe = (block: NoiseBlock): vscode.Diagnostic => {
      const [{ kind, reason }, second] = block.findings;
      const message = `${nameOfBlock(view!, block)}${second ? '' : `. ${reason}`}`;
      const range = diagnosticRange(document, block);
      const diagnostic = new vscode.Diagnostic(range, message, SEVERITIES[severity]);
      return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: kind });
    };
    collection.set(document.uri, view && blocksOf(view).slice(0, MAX_DIAGNOSTICS).map(describe));
  };

  return vscode.Disposable.from(collection, scans.watchViews(publish));
}

/** Only the block's first line, as VS Code underlines the whole range. Dimming marks the rest. */
export function diagnosticRange(document: vscode.TextDocument, block: NoiseBlock): vscode.Range {
  const whole = toRange(document, block);
  const firstLine = whole.intersection(document.lineAt(whole.start).range)!;
  return firstLine.union(toRange(document, block.findings[0]));
}
