import * as vscode from 'vscode';
import { toRange } from '../documents';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { readSettings } from '../settings';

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
  const published = new WeakMap<vscode.TextDocument, ScanView | undefined>();

  const publish = (document: vscode.TextDocument): void => {
    const { diagnostics, severity } = readSettings(document);
    const view = diagnostics ? scans.find(document)?.view : undefined;
    if (published.get(document) === view) return;
    published.set(document, view);
    collection.set(
      document.uri,
      view?.findings.slice(0, MAX_DIAGNOSTICS).map((finding) => {
        const range = toRange(document, finding);
        const diagnostic = new vscode.Diagnostic(range, finding.reason, SEVERITIES[severity]);
        return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: finding.kind });
      }),
    );
  };

  return vscode.Disposable.from(collection, scans.watch(publish));
}
