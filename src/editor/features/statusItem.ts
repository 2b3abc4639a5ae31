import * as vscode from 'vscode';
import { count, percent } from '../../base/wording';
import { isUnsupportedLanguage } from '../../scoring/findings';
import { activeDocument } from '../activeDocument';
import { isWatched } from '../documents';
import type { Engine } from '../engine';
import type { DocumentScan } from '../scanning/documentScan';
import type { Scans } from '../scanning/scans';
import { onDidChangeSettings, readSettings } from '../settings';
import { plainMarkdown, withCommandLinks } from './markdown';

interface Appearance {
  text: string;
  /** Plain text, a paragraph each. */
  details: string[];
  command: string;
}

const LINKS = {
  'winnow.panel.focus': 'Summary',
  'winnow.showLog': 'Log',
  'winnow.restartEngine': 'Restart',
  'winnow.turnOff': 'Turn off',
};

const OFF: Appearance = {
  text: '$(circle-slash) Winnow off',
  details: ['Click to turn Winnow on.'],
  command: 'winnow.turnOn',
};
const NOT_SCANNED: Appearance = {
  text: '$(filter) Scan for noise',
  details: ['Click to scan this document.'],
  command: 'winnow.scan',
};

export function registerStatusItem(scans: Scans, engine: Engine): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('winnow.status', vscode.StatusBarAlignment.Right);
  item.name = 'Winnow';

  const update = (): void => {
    const document = activeDocument();
    const appearance = document && appearanceOf(document, scans.find(document), engine);
    void vscode.commands.executeCommand(
      'setContext',
      'winnow.active',
      !!appearance && appearance !== OFF,
    );
    if (!appearance) return item.hide();
    item.text = appearance.text;
    item.command = appearance.command;
    item.tooltip = withCommandLinks(
      appearance.details.map(plainMarkdown),
      appearance === OFF ? {} : LINKS,
    );
    item.show();
  };
  update();

  return vscode.Disposable.from(
    item,
    scans.watch(update),
    engine.onDidChangeStatus(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update),
    onDidChangeSettings(['enable', 'languages', 'exclude'], update),
  );
}

function appearanceOf(
  document: vscode.TextDocument,
  scan: DocumentScan | undefined,
  engine: Engine,
): Appearance | undefined {
  if (!scan) {
    const { enable, languages } = readSettings(document);
    if (!enable && languages.includes(document.languageId)) return OFF;
    return isWatched(document) ? NOT_SCANNED : undefined;
  }
  const { status, view } = scan;
  if (status.state === 'failed') {
    return { text: '$(warning) Winnow', details: [status.message], command: 'winnow.showLog' };
  }
  if (status.state === 'scanning') {
    const progress = status.fraction > 0 ? `Scanning ${percent(status.fraction)}` : 'Scanning';
    // A quick rescan keeps the count, so that the item does not flicker while the user types.
    const label = view && status.fraction === 0 ? count(view.findings.length, 'finding') : progress;
    return {
      text: `$(loading~spin) ${engine.status.state === 'starting' ? 'Starting Winnow' : label}`,
      details: ['Findings are provisional until the scan ends. Click to cancel it.'],
      command: 'winnow.cancelScan',
    };
  }
  if (!view) return NOT_SCANNED;

  const { findings, noiseFraction, notices } = view;
  const device = engine.status.device?.toUpperCase();
  const none = isUnsupportedLanguage({ notices }) ? 'Unsupported language' : 'No noise';
  const summary = findings.length > 0 ? count(findings.length, 'finding') : none;
  const measure =
    isUnsupportedLanguage({ notices }) && findings.length === 0
      ? 'This document was not judged.'
      : `${percent(noiseFraction)} of this document looks like noise.`;
  const isCurrent = status.state === 'current';
  const icon = !isCurrent ? 'history' : notices.length > 0 ? 'info' : 'filter';
  return {
    text: `$(${icon}) ${summary}${device ? ` · ${device}` : ''}`,
    details: [
      isCurrent ? measure : 'Part of this document has not been scanned. Click to scan it.',
      ...notices.map(({ message }) => message),
      device ? `The engine is running on ${device}.` : 'The engine starts again when needed.',
    ],
    command: isCurrent ? 'winnow.panel.focus' : 'winnow.scan',
  };
}
