import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { statOf } from '../../base/files';
import { count, nameSome, withCommas } from '../../base/wording';
import { isArchive } from '../../formats/format';
import { endingsOf, formatOfFile } from '../../formats/registry';
import type { ReviewClient } from '../../review/client';
import { runWithProgress } from '../commands';
import { fileNameOf } from '../documents';
import { askFolder } from './pickers';
import { inEditorTerms } from './reviewProcess';

export async function writeCopy(client: ReviewClient, dataset: vscode.Uri): Promise<void> {
  const target = await askCopyPath(dataset);
  if (!target) return;
  const name = fileNameOf(target);
  const { rows, cleaned, emptied, skipped, spared, failures } = await runWithProgress(
    `Writing ${name}`,
    (bar) => client.call('writeCopy', target.fsPath, bar),
  );
  void vscode.window.showInformationMessage(
    `Wrote ${count(rows, 'row')} to ${name}: ${withCommas(cleaned)} cleaned, ${withCommas(emptied)} of them emptied${skipped > 0 ? `, ${withCommas(skipped)} skipped` : ''}.`,
  );
  if (spared.length > 0) {
    const names = nameSome(spared.map((path) => vscode.workspace.asRelativePath(path)));
    void vscode.window.showWarningMessage(
      `Copied ${count(spared.length, 'document')} unchanged, as no body would be left: ${names}. "winnow clean --force" cleans such a document anyway.`,
    );
  }
  if (failures.length > 0)
    throw new UserError(
      `${count(failures.length, 'shard')} could not be written. ${inEditorTerms(failures[0])}`,
    );
}

async function askCopyPath(dataset: vscode.Uri): Promise<vscode.Uri | undefined> {
  if ((await statOf(dataset.fsPath))?.isDirectory()) return askFolder(dataset);
  const { stem, ending } = splitName(dataset);
  const name = `${stem}.clean${isArchive(formatOfFile(dataset.path)) ? '.jsonl' : ending}`;
  return vscode.window.showSaveDialog({
    title: 'Write a Cleaned Copy',
    defaultUri: vscode.Uri.joinPath(dataset, '..', name),
  });
}

export function splitName(file: vscode.Uri): { stem: string; ending: string } {
  const name = fileNameOf(file);
  const known = endingsOf('table').find((ending) => name.toLowerCase().endsWith(ending));
  const cut = name.length - (known?.length ?? 0);
  return { stem: name.slice(0, cut), ending: name.slice(cut) };
}
