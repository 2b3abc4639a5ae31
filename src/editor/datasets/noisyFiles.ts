import { throttle } from 'es-toolkit';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count, percent } from '../../base/wording';
import { ReviewClient } from '../../review/client';
import type { FileResult } from '../../review/scan/workspaceScan';
import { registerCommand } from '../commands';
import { log } from '../log';
import { runWithProgress } from '../methods/progress';
import { currentProject } from '../project';
import type { Services } from '../services';
import { fileGroups } from './fileGroups';
import { inEditorTerms } from './scanSettings';

const VIEW = 'winnow.files';
const REFRESH_MILLISECONDS = 1000;
/** The editor lays out every item of a tree at once. */
const MOST_LISTED = 2000;

/** "Scan Workspace" and its list. Another process reads the files, and none is opened. */
export function registerNoisyFiles({ context, engine, kept }: Services): vscode.Disposable {
  let results: FileResult[] = [];
  let client: ReviewClient | undefined;
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<FileResult>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: () => results.filter(isListed).sort(byNoise).slice(0, MOST_LISTED),
      getTreeItem: treeItem,
    },
  });
  const show = (ending: string): void => {
    view.message = `${summarize(results)}${ending}`;
    changed.fire();
  };
  const showSoon = throttle(() => show(' so far.'), REFRESH_MILLISECONDS);

  const scan = async (): Promise<void> => {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(
      ({ uri }) => uri.scheme === 'file',
    );
    if (folders.length === 0) throw new UserError('Open a folder on disk first.');
    await kept.load();
    const groups = folders.flatMap((folder) => fileGroups(folder, kept.keys));
    client?.dispose();
    results = [];
    const own = (client = new ReviewClient(context.asAbsolutePath('dist/review.js'), (event) => {
      if (event.type === 'log') log.info(event.line);
      if (event.type !== 'file') return;
      results.push(event.file);
      showSoon();
    }));
    void vscode.commands.executeCommand('setContext', 'winnow.scannedWorkspace', true);
    void vscode.commands.executeCommand(`${VIEW}.focus`);
    showSoon();
    let ending = ', before the scan stopped.';
    try {
      await runWithProgress('Scanning the workspace', ({ signal, report }) =>
        own.call(
          'scanWorkspace',
          { groups, project: currentProject().project?.path, engine: engine.options },
          { signal, onProgress: report },
        ),
      );
      ending = '.';
    } finally {
      own.dispose();
      if (own === client) {
        showSoon.cancel();
        show(ending);
      }
    }
  };

  return vscode.Disposable.from(changed, view, registerCommand('winnow.scanWorkspace', scan), {
    dispose: () => client?.dispose(),
  });
}

function isListed({ findings, problem }: FileResult): boolean {
  return findings > 0 || problem !== undefined;
}

function byNoise(a: FileResult, b: FileResult): number {
  return b.noiseFraction - a.noiseFraction || b.findings - a.findings;
}

function summarize(results: readonly FileResult[]): string {
  const unread = results.filter(({ problem }) => problem).length;
  const noisy = results.filter(({ findings }) => findings > 0).length;
  return [
    `Noise in ${noisy.toLocaleString('en')} of ${count(results.length, 'file')}`,
    ...(unread > 0 ? [`${unread.toLocaleString('en')} not scanned`] : []),
    ...(noisy + unread > MOST_LISTED
      ? [`the first ${MOST_LISTED.toLocaleString('en')} listed`]
      : []),
  ].join(', ');
}

function treeItem({
  path,
  isDataset,
  findings,
  noiseFraction,
  sampledRows,
  problem,
}: FileResult): vscode.TreeItem {
  const uri = vscode.Uri.file(path);
  const relative = vscode.workspace.asRelativePath(uri);
  const folder = posix.dirname(relative);
  const extent = sampledRows === undefined ? '' : ` in the first ${count(sampledRows, 'row')}`;
  const figures = problem ? 'not scanned' : `${percent(noiseFraction)} noise${extent}`;
  return Object.assign(new vscode.TreeItem(uri), {
    id: path,
    description: folder === '.' ? figures : `${figures} · ${folder}`,
    tooltip: problem
      ? inEditorTerms(problem)
      : `${relative}: ${count(findings, 'finding')}, ${figures}`,
    iconPath: problem ? new vscode.ThemeIcon('warning') : undefined,
    command: {
      title: 'Open',
      command: isDataset ? 'winnow.reviewDataset' : 'vscode.open',
      arguments: [uri],
    },
  });
}
