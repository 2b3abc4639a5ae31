import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import type { FrameLocator } from 'playwright-core';
import * as vscode from 'vscode';
import { configure, dialogs, eventually, execute, insert, openFile } from './editor';
import { ARTICLE, PAGE } from './pages';
import { editorWindow, webview } from './window';

const TINY_T5 = resolve(__dirname, '../../../test/fixtures/tiny-t5');

describe('the Summaries view', () => {
  const header = async () =>
    (await editorWindow()).locator('.pane-header', { hasText: 'Summaries' });
  const summary = (view: FrameLocator, side: string) => view.locator(`.${side} .summary`);

  after(async () => {
    await (await header()).click();
    await execute('workbench.action.closeSidebar');
  });

  it('is collapsed at first, and asks before it downloads a model', async () => {
    await configure('winnow.summarizer', 'acme/absent');
    await openFile(PAGE);
    await execute('winnow.panel.focus');
    assert.equal(await (await header()).getAttribute('aria-expanded'), 'false');
    await (await header()).click();
    const view = await webview('summaries');
    await view.getByText('Model: acme/absent').waitFor();
    assert.equal(dialogs.messages.length, 0);

    await view.getByRole('button', { name: 'Summarize', exact: true }).click();
    await eventually(() =>
      assert.match(dialogs.messages[0], /^Download the summarizer acme\/absent/),
    );
    await view.getByRole('button', { name: 'Summarize', exact: true }).waitFor();
    assert.equal(await view.getByRole('alert').count(), 0);
  });

  it('marks what cleaning changes, measures ROUGE, and follows the document', async () => {
    await configure('winnow.summarizer', TINY_T5);
    const editor = await openFile(PAGE);
    await execute('winnow.summarize');
    const view = await webview('summaries');
    await view.getByText(/^Removing \d+ findings .* changes the summary\.$/).waitFor();
    assert.notEqual(await view.locator('.before del').count(), 0);
    assert.notEqual(await view.locator('.after ins').count(), 0);
    assert.equal(editor.document.getText(), PAGE);

    const cleaned = (await summary(view, 'after').textContent())!;
    await view.getByLabel('Reference').fill(cleaned);
    const cells = view.locator('tr', { hasText: 'ROUGE-1' }).locator('td');
    const [before, after] = await cells.allTextContents();
    assert.ok(Number(before) < 100);
    assert.equal(after, '100.0');

    await openFile(ARTICLE);
    await summary(view, 'after').waitFor({ state: 'detached' });
    assert.equal(await view.getByLabel('Reference').inputValue(), '');
    const again = await vscode.window.showTextDocument(editor.document);
    await eventually(async () =>
      assert.equal(await view.getByLabel('Reference').inputValue(), cleaned),
    );
    assert.equal(await view.getByText(/^Out of date/).count(), 0);
    await insert(again, 0, 'Menu\n');
    await view.getByText(/^Out of date/).waitFor();
  });

  it('shows what is wrong with a model, and recovers', async () => {
    await configure('winnow.summarizer', resolve(TINY_T5, 'onnx'));
    await openFile(ARTICLE);
    await execute('winnow.summarize');
    const view = await webview('summaries');
    await view
      .getByRole('alert')
      .getByText(/has no config\.json\.$/)
      .waitFor();
    await configure('winnow.summarizer', TINY_T5);
    await view.getByRole('button', { name: 'Summarize', exact: true }).click();
    await view.getByText('No noise was found, so the summary is the same.').waitFor();
    assert.equal(await view.getByRole('alert').count(), 0);
  });
});
