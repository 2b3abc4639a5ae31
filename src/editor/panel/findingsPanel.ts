import * as vscode from 'vscode';
import type {
  ListPosition,
  PanelCommand,
  PanelRequest,
  PanelState,
} from '../../review/messages/findingsPanel';
import { activeDocument, editorsOf } from '../documents';
import { reveal } from '../features/documentCommands';
import { fixCommand } from '../features/fixes';
import type { Services } from '../scanning/scans';
import { onDidChangeSettings, writeSetting } from '../settings';
import { registerSideBarView } from '../webviews';
import { panelState } from './panelState';

const COMMANDS: Record<PanelCommand, string> = {
  scan: 'winnow.scan',
  cancel: 'winnow.cancelScan',
  stripAll: 'winnow.stripAll',
  preview: 'winnow.previewStripAll',
  showLog: 'winnow.showLog',
  turnOn: 'winnow.turnOn',
  manageKept: 'winnow.manageKept',
};

/** The summary in the side bar. It follows the active document. */
export function registerFindingsPanel({ context, scans }: Services): vscode.Disposable {
  let shown: vscode.TextDocument | undefined;
  let position: ListPosition = { order: 'document', page: 0 };

  const stateOf = (document: vscode.TextDocument | undefined): PanelState => {
    if (document !== shown) position = { ...position, page: 0 };
    shown = document;
    return panelState(document, scans.find(document), position);
  };

  const handle = async (request: PanelRequest): Promise<unknown> => {
    switch (request.type) {
      case 'ready':
        return view.update();
      case 'list':
        position = request.position;
        return view.update();
      case 'command':
        return vscode.commands.executeCommand(COMMANDS[request.command]);
      case 'strip':
      case 'keep':
        return vscode.commands.executeCommand(fixCommand(request.type), request.target);
      case 'reveal': {
        const { scan, sentence } = scans.resolve(request.target);
        return editorsOf(scan.document).forEach((editor) => reveal(editor, sentence));
      }
      case 'tryThreshold':
        return scans.find(shown)?.tryThreshold(request.threshold);
      case 'setThreshold': {
        const scan = scans.find(shown);
        return writeSetting('threshold', request.threshold, shown).finally(() =>
          scan?.tryThreshold(undefined),
        );
      }
    }
  };

  const view = registerSideBarView(
    { name: 'panel', extensionUri: context.extensionUri, handle },
    stateOf,
  );
  return vscode.Disposable.from(
    view,
    scans.watch((document) => document === activeDocument() && view.update()),
    onDidChangeSettings(['enable'], view.update),
  );
}
