import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { count } from '../../base/wording';
import { formatDoctorReport } from '../../engine/doctorReport';
import { registerCommand, showBriefly } from '../commands';
import { activeDocument } from '../documents';
import type { Engine } from '../engine';
import type { KeptSentences } from '../keptSentences';
import { log } from '../log';
import type { Services } from '../scanning/scans';
import { readSettings, writeSetting } from '../settings';

/** The commands that act on Winnow itself, and not on a document's findings. */
export function registerExtensionCommands({ context, engine, kept }: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.turnOn', () => writeSetting('enable', true, activeDocument())),
    registerCommand('winnow.turnOff', () => writeSetting('enable', false, activeDocument())),
    registerCommand('winnow.toggleHeatMap', () => {
      const document = activeDocument();
      return writeSetting('heatMap', !readSettings(document).heatMap, document);
    }),
    registerCommand('winnow.manageKept', () => manageKept(kept)),
    registerCommand('winnow.openSample', () => openSample(context)),
    registerCommand('winnow.showLog', () => log.show(true)),
    registerCommand('winnow.doctor', () => checkDevices(engine)),
    registerCommand('winnow.restartEngine', () => engine.restart()),
    engine.onDidChangeStatus(async ({ state, message }) => {
      if (state !== 'failed') return;
      const action = await vscode.window.showErrorMessage(`${message}`, 'Restart', 'Show Log');
      if (action === 'Restart') engine.restart();
      if (action === 'Show Log') log.show(true);
    }),
  );
}

async function manageKept(kept: KeptSentences): Promise<void> {
  await kept.load();
  if (kept.keys.size === 0) {
    void vscode.window.showInformationMessage('You have not kept any sentence yet.');
    return;
  }
  // A quick pick would draw "$(name)" as an icon.
  const items = [...kept.keys].reverse().map((key) => ({
    key,
    label: key.replaceAll('$(', '\\$('),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Kept sentences',
    placeHolder: 'Tick the sentences that Winnow may flag again',
    canPickMany: true,
  });
  if (!picked?.length) return;
  await kept.remove(picked.map(({ key }) => key));
  showBriefly(`no longer keeping ${count(picked.length, 'sentence')}.`);
}

/** Opens an untitled copy, so that stripping it leaves the bundled file alone. */
async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const content = await readFile(context.asAbsolutePath('samples/article.md'), 'utf8');
  const sample = await vscode.workspace.openTextDocument({ language: 'markdown', content });
  await vscode.window.showTextDocument(sample, vscode.ViewColumn.Beside);
}

async function checkDevices(engine: Engine): Promise<void> {
  const report = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Winnow is timing each device' },
    () => engine.client.doctor(),
  );
  log.info(`\n${formatDoctorReport(report)}`);
  log.show(true);
}
