import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { count } from '../../base/wording';
import { formatDoctorReport } from '../../engine/doctorReport';
import { activeDocument, editorsOf } from '../activeDocument';
import { escapeIcons, registerCommand, showBriefly } from '../commands';
import type { Engine } from '../engine';
import type { KeptSentences } from '../keptSentences';
import { log } from '../log';
import type { Services } from '../services';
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
  const uri = activeDocument()?.uri;
  await kept.load(uri);
  if (kept.keysFor(uri).size === 0) {
    void vscode.window.showInformationMessage('You have not kept any sentence yet.');
    return;
  }
  const items = [...kept.keysFor(uri)].reverse().map((key) => ({ key, label: escapeIcons(key) }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Kept sentences',
    placeHolder: 'Tick the sentences that Winnow may flag again',
    canPickMany: true,
  });
  if (!picked?.length) return;
  const keys = picked.map(({ key }) => key);
  await kept.remove(keys, uri);
  showBriefly(`no longer keeping ${count(picked.length, 'sentence')}.`);
}

/** Opens an untitled copy, so that stripping it leaves the bundled file alone. */
async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const content = await readFile(context.asAbsolutePath('samples/article.md'), 'utf8');
  const open = vscode.workspace.textDocuments.find(
    (document) =>
      document.isUntitled &&
      document.getText().replaceAll('\r', '') === content.replaceAll('\r', ''),
  );
  // Create it empty, as one with content opens in the active group and not beside it.
  const sample = open ?? (await vscode.workspace.openTextDocument({ language: 'markdown' }));
  const column = editorsOf(sample).at(0)?.viewColumn ?? vscode.ViewColumn.Beside;
  const editor = await vscode.window.showTextDocument(sample, column);
  if (open) return;
  const start = new vscode.Position(0, 0);
  await editor.edit((edit) => edit.insert(start, content));
  editor.selection = new vscode.Selection(start, start);
}

async function checkDevices(engine: Engine): Promise<void> {
  const report = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Winnow is timing each device' },
    () => engine.client.doctor(),
  );
  log.info(`\n${formatDoctorReport(report)}`);
  log.show(true);
}
