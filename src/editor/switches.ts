import * as vscode from 'vscode';
import { registerCommand } from './commands';
import { activeDocument } from './documents';
import { readSettings, writeSetting } from './settings';

export function registerSwitches(): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('winnow.turnOn', () => writeSetting('enable', true, activeDocument())),
    registerCommand('winnow.turnOff', () => writeSetting('enable', false, activeDocument())),
    registerCommand('winnow.toggleHeatMap', () => {
      const document = activeDocument();
      return writeSetting('heatMap', !readSettings(document).heatMap, document);
    }),
  );
}
