import * as vscode from 'vscode';
import { formatDoctorReport } from '../engine/doctorReport';
import { registerCommand } from './commands';
import type { Engine } from './engine';
import { log } from './log';

export function registerEngineCommands(engine: Engine): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.showLog', () => log.show(true)),
    registerCommand('winnow.restartEngine', () => engine.restart()),
    registerCommand('winnow.doctor', async () => {
      const report = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title: 'Winnow is timing each device' },
        () => engine.client.doctor(),
      );
      log.info(`\n${formatDoctorReport(report)}`);
      log.show(true);
    }),
    engine.onDidChangeStatus(async ({ state, message }) => {
      if (state !== 'failed') return;
      const action = await vscode.window.showErrorMessage(`${message}`, 'Restart', 'Show Log');
      if (action === 'Restart') engine.restart();
      if (action === 'Show Log') log.show(true);
    }),
  );
}
