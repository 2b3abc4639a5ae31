import * as vscode from 'vscode';
import { EDITABLE } from '../documents';
import { toRange } from '../ranges';
import type { Scans } from '../scanning/scans';
import { MAX_DIAGNOSTICS } from './diagnostics';
import { blockTarget, fixCommand } from './fixes';
import { blocksOf, nameOfBlock } from './noiseBlocks';

/** Shows a code lens with the block's name, Strip and Keep above each multi-line block. */
export function registerBlockLenses(scans: Scans): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    scans.watchViews(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(EDITABLE, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses(document) {
        const scan = scans.find(document);
        const view = scan?.view;
        if (!scan || !view) return [];
        const blocks = blocksOf(view).slice(0, MAX_DIAGNOSTICS);
        return blocks.flatMap((block) => {
          const { start, isSingleLine } = toRange(document, block);
          if (isSingleLine || block.findings.length === 1) return [];
          const target = [blockTarget(scan, block)];
          return [
            { title: nameOfBlock(view, block), command: '' },
            { title: 'Strip', command: fixCommand('strip'), arguments: target },
            { title: 'Keep', command: fixCommand('keep'), arguments: target },
          ].map((command) => new vscode.CodeLens(new vscode.Range(start, start), command));
        });
      },
    }),
  );
}
