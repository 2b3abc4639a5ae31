import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import {
  configure,
  eventually,
  execute,
  hoverAt,
  insert,
  inWorkspace,
  openFile,
  rangeOf,
  winnow,
} from './editor';
import { ARTICLE } from './pages';
import { editorWindow, openPanel } from './window';

describe("a noisy copy's ground truth", () => {
  after(() => execute('workbench.action.closeSidebar'));

  const inject = async (choices: object) => {
    await openFile(`🌊 ${ARTICLE.trim()}`);
    await execute('winnow.inject', choices);
  };
  /** Through the editor's own dialog, which asks before it replaces a file. */
  const saveAs = async (name: string) => {
    const [page, path] = [await editorWindow(), inWorkspace(name)];
    await configure('files.simpleDialog.enable', true);
    const isReplacing = existsSync(path);
    const saving = execute('workbench.action.files.saveAs');
    const box = page.locator('.quick-input-box input');
    await eventually(async () => assert.ok((await box.inputValue()).startsWith(inWorkspace(''))));
    // The dialog resets the path once it has listed the folder.
    await page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await box.fill(path);
    await box.press('Enter');
    if (isReplacing) {
      await page.locator('.quick-input-widget', { hasText: 'already exists' }).waitFor();
      await box.press('Enter');
    }
    await saving;
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.fileName, path));
    return vscode.window.activeTextEditor!;
  };
  /** The stored truth, with each span cut from the saved copy by code points. */
  const stored = (name: string) => {
    const { kind, spans } = JSON.parse(readFileSync(inWorkspace(`${name}.winnow-truth`), 'utf8'));
    const text = [...readFileSync(inWorkspace(name), 'utf8')];
    return { kind, noise: spans.map(({ start, end }) => text.slice(start, end).join('')) };
  };

  it('lasts through a final newline and Save As over another copy, and goes with the noise', async () => {
    await configure('files.insertFinalNewline', true);
    await inject({ kind: 'url', amount: 0.2, seed: 2 });
    await saveAs('copy.txt');
    await eventually(() => assert.match(stored('copy.txt').noise.join(' '), /^(?:http\S+ ?)+$/));
    assert.match(readFileSync(inWorkspace('copy.txt'), 'utf8'), /\n$/);

    await inject({ kind: 'emoji', amount: 0.2, seed: 2 });
    const copy = await saveAs('copy.txt');
    await eventually(() => assert.match(stored('copy.txt').noise.join(' '), /^[^a-z]+$/));
    assert.equal(stored('copy.txt').kind, 'emoji');

    await copy.edit((edit) => edit.replace(rangeOf(copy, copy.document.getText()), ARTICLE));
    await copy.document.save();
    await eventually(() => assert.ok(!existsSync(inWorkspace('copy.txt.winnow-truth'))));
  });

  it('opens from version 1, and lasts through an edit and a rename', async () => {
    const fixture = resolve(__dirname, '../../../test/fixtures/stored/copy.v1.txt.winnow-truth');
    copyFileSync(fixture, inWorkspace('old.txt.winnow-truth'));
    writeFileSync(inWorkspace('old.txt'), '🌊 The tied turned.\n');
    await winnow();
    const copy = await vscode.window.showTextDocument(vscode.Uri.file(inWorkspace('old.txt')));
    await eventually(async () => assert.match(await hoverAt(copy, 'tied'), /\*\*tide\*\*/));
    await insert(copy, 0, 'At dawn 🚢 it rained. ');
    await copy.document.save();
    await eventually(() => assert.deepEqual(stored('old.txt').noise, ['tied']));

    const [rename, uri] = [new vscode.WorkspaceEdit(), vscode.Uri.file(inWorkspace('new.txt'))];
    rename.renameFile(copy.document.uri, uri);
    await vscode.workspace.applyEdit(rename);
    await eventually(() => assert.deepEqual(stored('new.txt').noise, ['tied']));
    assert.match(await hoverAt(await vscode.window.showTextDocument(uri), 'tied'), /Misheard/);
  });

  it('is not given to the original by a copy whose noise was deleted', async () => {
    const original = await openFile(ARTICLE);
    await execute('winnow.inject', { kind: 'url', amount: 0.2, seed: 3 });
    const copy = vscode.window.activeTextEditor!;
    await copy.edit((edit) => edit.replace(rangeOf(copy, copy.document.getText()), ARTICLE));
    const again = await vscode.window.showTextDocument(original.document);
    await insert(again, ARTICLE.length, '\n');
    await again.document.save();
    assert.equal(await (await openPanel()).getByText('Injected noise').count(), 0);
    assert.ok(!existsSync(`${again.document.fileName}.winnow-truth`));
  });
});
