import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { dialogs, eventually, execute, hoverAt, insert, openFile, showQuickPicks } from './editor';
import { decorations, editorWindow } from './window';

const SENTENCE = 'The old keeper opened the heavy gates.';

describe('speech-recognition noise', () => {
  it('opens a misheard copy, where a hover shows the original word through edits', async () => {
    const original = await openFile(SENTENCE);
    showQuickPicks();
    const injecting = execute('winnow.inject');
    const page = await editorWindow();
    for (const choice of ['Misheard words', 'Level 2']) {
      await page.locator('.quick-input-list .monaco-list-row', { hasText: choice }).click();
    }
    await page.locator('.quick-input-message', { hasText: 'The seed' }).waitFor();
    await page.keyboard.press('Enter');
    await injecting;

    const copy = vscode.window.activeTextEditor!;
    assert.equal(original.document.getText(), SENTENCE);
    const said = SENTENCE.match(/\w+/g)!;
    const heard = copy.document.getText().match(/\w+/g)!;
    const changed = [...said.keys()].filter((i) => said[i] !== heard[i]);
    assert.equal(changed.length, 2);
    await eventually(async () => assert.equal(await (await decorations()).count(), 2));

    await insert(copy, 0, 'At dawn it rained. ');
    for (const i of changed) assert.ok((await hoverAt(copy, heard[i])).includes(`**${said[i]}**`));
    assert.doesNotMatch(await hoverAt(copy, 'rained'), /Misheard/);
  });

  it('takes a word error rate as its argument, and says when nothing can be swapped', async () => {
    await openFile('Boats sink.');
    await execute('winnow.inject', { kind: 'asr', wer: 1 });
    assert.doesNotMatch(vscode.window.activeTextEditor!.document.getText(), /^Boats | sink\.$/);
    await openFile('12 34');
    await execute('winnow.inject', { kind: 'asr', level: 5 });
    assert.match(dialogs.messages[0], /No word was swapped/);
  });
});
