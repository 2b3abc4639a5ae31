import * as vscode from 'vscode';
import { DECISIONS_ENDING, decisionsPath } from '../../review/decisions/decisionLog';
import { isJsonLines } from '../documents';
import type { Scans } from '../scans';
import type { Services } from '../services';
import { registerNoisyFiles } from './noisyFiles';
import { registerReviewCommand } from './reviewCommand';
import { FIELD_SETTING } from './scanSettings';

export function registerDatasets(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerReviewCommand(services),
    registerNoisyFiles(services),
    rescanJsonLines(services.scans),
  );
}

/** An open JSON Lines file is scanned again when its field or a review's decisions on it change. */
function rescanJsonLines(scans: Scans): vscode.Disposable {
  const rescan = (isAffected: (uri: vscode.Uri) => boolean): void =>
    scans.reset(
      scans.all.filter(({ document }) => isJsonLines(document) && isAffected(document.uri)),
    );
  const onDecision = (file: vscode.Uri): void =>
    rescan(({ fsPath }) => decisionsPath(fsPath) === file.fsPath);
  const watcher = vscode.workspace.createFileSystemWatcher(`**/*${DECISIONS_ENDING}`);
  return vscode.Disposable.from(
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) =>
      event(onDecision),
    ),
    vscode.workspace.onDidChangeConfiguration((event) =>
      rescan((uri) => event.affectsConfiguration(FIELD_SETTING, uri)),
    ),
  );
}
