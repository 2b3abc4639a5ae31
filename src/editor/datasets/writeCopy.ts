import { posix } from 'node:path';
import * as vscode from 'vscode';
import { count } from '../../base/wording';
import { endingsOf } from '../../formats/registry';
import type { ReviewClient } from '../../review/client';
import { runWithProgress } from '../methods/progress';

export async function writeCopy(client: ReviewClient, dataset: vscode.Uri): Promise<void> {
  const { stem, ending } = splitName(dataset);
  const target = await vscode.window.showSaveDialog({
    title: 'Write a Cleaned Copy',
    defaultUri: vscode.Uri.joinPath(dataset, '..', `${stem}.clean${ending}`),
  });
  if (!target) return;
  const name = posix.basename(target.path);
  const { rows, cleaned, emptied } = await runWithProgress(
    `Writing ${name}`,
    ({ signal, report }) => client.call('writeCopy', target.fsPath, { signal, onProgress: report }),
  );
  void vscode.window.showInformationMessage(
    `Wrote ${count(rows, 'row')} to ${name}: ${cleaned.toLocaleString('en')} cleaned, ${emptied.toLocaleString('en')} of them emptied.`,
  );
}

export function splitName({ path }: vscode.Uri): { stem: string; ending: string } {
  const name = posix.basename(path);
  const known = endingsOf('table').find((ending) => name.toLowerCase().endsWith(ending));
  const cut = name.length - (known?.length ?? 0);
  return { stem: name.slice(0, cut), ending: name.slice(cut) };
}
