import { compact, throttle } from 'es-toolkit';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count, percent, withCommas } from '../../base/wording';
import { MARKDOWN, TEXT } from '../../formats/documents/text';
import { endingsOf } from '../../formats/registry';
import type { ReviewClient } from '../../review/client';
import type { FileGroup, FileResult } from '../../review/scan/workspaceScan';
import { registerCommand, runWithProgress } from '../commands';
import type { Engine } from '../engine';
import { preferencesFor } from '../preferences';
import type { Services } from '../services';
import { readSettings } from '../settings';
import { inEditorTerms, startReviewProcess } from './reviewProcess';

const VIEW = 'winnow.files';
const REFRESH_MILLISECONDS = 1000;
/** A longer list would be slow, as VS Code lays out every item of a tree at once. */
const MOST_LISTED = 2000;

interface Manifest {
  contributes?: { languages?: { id: string; extensions?: string[] }[] };
}

const OWN_ENDINGS: Record<string, readonly string[] | undefined> = {
  plaintext: TEXT.endings,
  markdown: MARKDOWN.endings,
  // Other dataset formats have no language id. `.json` is left out, as most are not datasets.
  jsonl: endingsOf('table').filter((ending) => ending !== '.json'),
};

/** "Scan Workspace" and its list. The files are read by a child process, not opened in VS Code. */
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
    const groups = folders.flatMap((folder) => fileGroups(folder, engine));
    client?.dispose();
    results = [];
    const own = (client = startReviewProcess(context, (event) => {
      if (event.type !== 'file') return;
      results.push(event.file);
      showSoon();
    }));
    void vscode.commands.executeCommand('setContext', 'winnow.scannedWorkspace', true);
    void vscode.commands.executeCommand(`${VIEW}.focus`);
    showSoon();
    let ending = ', before the scan stopped.';
    try {
      await runWithProgress('Scanning the workspace', (bar) =>
        own.call('scanWorkspace', groups, bar),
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

/** The files of a folder that are in a checked language, and that no exclude setting covers. */
function fileGroups({ uri }: vscode.WorkspaceFolder, engine: Engine): FileGroup[] {
  const { languages, exclude } = readSettings(uri);
  const hidden = ['files.exclude', 'search.exclude'].flatMap((name) =>
    Object.entries(vscode.workspace.getConfiguration(undefined, uri).get<object>(name, {}))
      .filter(([, isOn]) => isOn === true)
      .map(([glob]) => glob),
  );
  return languages.map((language) => ({
    ...preferencesFor({ uri, languageId: language }, engine),
    tidy: false,
    folder: uri.fsPath,
    include: (OWN_ENDINGS[language] ?? contributedEndings(language)).map(
      (ending) => `**/*${ending}`,
    ),
    exclude: [...exclude, ...hidden],
    format: language === 'markdown' ? 'markdown' : 'text',
  }));
}

function contributedEndings(language: string): string[] {
  return vscode.extensions.all
    .flatMap(({ packageJSON }) => (packageJSON as Manifest).contributes?.languages ?? [])
    .flatMap(({ id, extensions = [] }) => (id === language ? extensions : []));
}

function isListed(file: FileResult): boolean {
  return file.findings > 0 || isUnjudged(file);
}

function isUnjudged({ problem, judgedRows, skippedRows }: FileResult): boolean {
  return problem !== undefined || (judgedRows === 0 && skippedRows > 0);
}

function byNoise(a: FileResult, b: FileResult): number {
  return b.noiseFraction - a.noiseFraction || b.findings - a.findings;
}

function summarize(results: readonly FileResult[]): string {
  const unread = results.filter(isUnjudged).length;
  const noisy = results.filter(({ findings }) => findings > 0).length;
  return compact([
    `Noise in ${withCommas(noisy)} of ${count(results.length, 'file')}`,
    unread > 0 && `${withCommas(unread)} not scanned`,
    noisy + unread > MOST_LISTED && `the first ${withCommas(MOST_LISTED)} listed`,
  ]).join(', ');
}

function treeItem(file: FileResult): vscode.TreeItem {
  const { path, isDataset, findings, noiseFraction, problem } = file;
  const { sampledRows, judgedRows, skippedRows } = file;
  const uri = vscode.Uri.file(path);
  const relative = vscode.workspace.asRelativePath(uri);
  const folder = posix.dirname(relative);
  const extent = sampledRows === undefined ? '' : ` in the first ${count(sampledRows, 'row')}`;
  const skipped = isDataset && skippedRows > 0 ? `, ${count(skippedRows, 'row')} skipped` : '';
  const noise = judgedRows > 0 || findings > 0 ? `${percent(noiseFraction)} noise` : 'not judged';
  const figures = problem ? 'not scanned' : `${noise}${extent}${skipped}`;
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
