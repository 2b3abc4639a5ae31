import axe from 'axe-core';
import { sumBy } from 'es-toolkit';
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { applyFix, configure, dialogs, eventually, execute, flagged, hoverAt } from './editor';
import { insert, openFile, openFlagged, select } from './editor';
import { longText } from './longText';
import { ARTICLE, FOOTER, HEADER, NEWSLETTER, PAGE } from './pages';
import {
  decorations,
  editorKeyboard,
  editorWindow,
  faintTexts,
  findingRow,
  openPanel,
} from './window';

describe('the panel', () => {
  after(() => execute('workbench.action.closeSidebar'));

  it('follows the active document', async () => {
    const editor = await openFlagged(PAGE);
    const panel = await openPanel();
    const blocks = [HEADER, FOOTER].map((block) => block.replaceAll('\n', ' · '));
    await eventually(async () =>
      assert.deepEqual(await panel.locator('.excerpt').allTextContents(), blocks),
    );
    const totals = await panel.locator('.totals dd').allTextContents();
    assert.equal(sumBy(totals, Number), flagged(editor).length);
    await openFile(ARTICLE);
    await panel.getByText('Nothing is flagged.').waitFor();
  });

  it('reveals, strips and keeps by keyboard', async () => {
    const editor = await openFlagged(PAGE);
    const panel = await openPanel();
    const { keyboard } = await editorWindow();
    await (await findingRow(panel, 'Share on Facebook')).click();
    await keyboard.press('ArrowDown');
    await eventually(() => assert.equal(editor.document.getText(editor.selection), NEWSLETTER));
    await keyboard.press('k');
    await panel.getByText(NEWSLETTER).first().waitFor({ state: 'detached' });
    await applyFix(editor, NEWSLETTER, /^Stop keeping/);
    await panel.getByText(NEWSLETTER, { exact: true }).click();
    await keyboard.press('Backspace');
    await eventually(() =>
      assert.equal(editor.document.getText(), PAGE.replace(`${NEWSLETTER}\n`, '')),
    );
  });

  it('strips a finding for each quick Delete, undoes by keyboard, and is legible', async () => {
    const editor = await openFlagged(PAGE);
    const panel = await openPanel();
    const { keyboard } = await editorWindow();
    await panel.getByText('Delete strips').waitFor();
    await (await findingRow(panel, 'Share on Facebook')).click();
    for (const key of ['Delete', 'Delete']) await keyboard.press(key);
    const expect = (gone: string) =>
      eventually(() => assert.equal(editor.document.getText(), PAGE.replace(gone, '')));
    await expect(`Share on Facebook\n${NEWSLETTER}\n`);
    await keyboard.press('Control+z');
    await expect('Share on Facebook\n');
    assert.deepEqual(dialogs.messages, []);
    assert.deepEqual(await faintTexts(panel), []);
  });

  it('undoes a strip, then a keep, and never typing, and holds on to the focus', async () => {
    const editor = await openFlagged(PAGE);
    const panel = await openPanel();
    const { keyboard } = await editorWindow();
    const counts = (await panel.locator('h1 .muted').textContent())!;
    await insert(editor, PAGE.indexOf('They recorded'), 'Few of them slept well. ');
    const typed = editor.document.getText();
    await execute('winnow.scan');
    const all = flagged(editor);
    // A click on a row that was drawn before the edit is ignored.
    await panel.locator('header:has(.activity[hidden]) h1', { hasNotText: counts }).waitFor();
    await panel.locator('li', { hasText: 'Skip to main content' }).click();
    await panel.locator('li[aria-level="2"]').first().waitFor();
    for (const key of ['k', 'Delete']) await keyboard.press(key);
    await panel.getByText('Nothing is flagged.').waitFor();
    assert.equal(editor.document.getText(), typed.replace(`\n\n${FOOTER}`, ''));

    for (let i = 0; i < 3; i++) await keyboard.press('Control+z');
    await eventually(() => assert.deepEqual(flagged(editor), all));
    await keyboard.press('Home');
    await eventually(() => assert.equal(editor.document.getText(editor.selection), HEADER));
    assert.equal(editor.document.getText(), typed);

    await panel.getByRole('button', { name: 'Strip All' }).click();
    await panel.getByText('Nothing is flagged.').waitFor();
    await keyboard.press('Control+z');
    await eventually(() => assert.equal(editor.document.getText(), typed));
    assert.deepEqual(dialogs.messages, []);
  });

  it('reveals a finding legibly in Light High Contrast', async () => {
    await configure('workbench.colorTheme', 'Default High Contrast Light');
    const editor = await openFlagged(PAGE);
    await (await findingRow(await openPanel(), NEWSLETTER)).click();
    await eventually(() => assert.equal(editor.document.getText(editor.selection), NEWSLETTER));
    const page = await editorWindow();
    const text = page.locator('.hc-light .view-line span span', { hasText: 'newsletter' });
    await eventually(async () => {
      const foreground = await text.evaluate((span) => getComputedStyle(span).color);
      const backgrounds = await (
        await decorations()
      ).evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark).backgroundColor));
      const [background] = backgrounds.filter((colour) => colour.startsWith('rgb('));
      const { Color, getContrast } = axe.commons.color;
      const [back, front] = [background, foreground].map((each) => new Color().parseString(each));
      assert.ok(getContrast(back, front) >= 4.5, `${foreground} on ${background}`);
    });
  });

  it('strips one finding for a double click on its button', async () => {
    const editor = await openFlagged(PAGE);
    const row = await findingRow(await openPanel(), NEWSLETTER);
    await row.getByRole('button', { name: 'Strip' }).dblclick({ delay: 200 });
    await row.waitFor({ state: 'detached' });
    assert.equal(editor.document.getText(), PAGE.replace(`${NEWSLETTER}\n`, ''));
    assert.deepEqual(dialogs.messages, []);
  });

  it('moves the threshold while the slider is held, and saves it on release', async () => {
    await configure('winnow.threshold', 1);
    const editor = await openFile(PAGE);
    const slider = (await openPanel()).getByLabel('Threshold', { exact: true });
    const { mouse } = await editorWindow();
    const saved = () => vscode.workspace.getConfiguration('winnow').get<number>('threshold')!;
    await slider.hover();
    await mouse.down();
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
    assert.equal(saved(), 1);
    await mouse.up();
    await eventually(() => assert.ok(Math.abs(saved() - 0.5) < 0.05));
  });

  it('pages through a long list', async () => {
    const editor = await openFile(longText(18_000));
    await execute('winnow.scan');
    const panel = await openPanel();
    await panel.getByRole('button', { name: 'Next' }).click();
    await panel.getByText(/^51–100 of \d+/).waitFor();
    assert.equal(await panel.locator('li').count(), 50);
    const first = await panel.locator('.place').first().textContent();
    await eventually(() => assert.equal(`Line ${editor.selection.start.line + 1}`, first));
  });

  it('shows markup in a document as text, and keeps it out of hovers', async () => {
    const markup =
      '<script>document.body.remove()</script> <img src=x> [run](command:undo) $(bug) now';
    await configure('winnow.threshold', 0);
    const editor = await openFlagged(`${markup}\n\n${ARTICLE}\n`);
    const panel = await openPanel();
    await panel.locator('li', { hasText: '<script>' }).click();
    await eventually(async () => {
      const excerpts = await panel.locator('[aria-level="2"] .excerpt').allTextContents();
      assert.ok(excerpts.join(' ').startsWith(markup));
    });
    assert.equal(await panel.locator('main :is(script, img, a, .codicon)').count(), 0);

    assert.doesNotMatch(await hoverAt(editor, '[run]'), /script|img|undo|\$\(/);
    await vscode.window.showTextDocument(editor.document);
    select(editor, 'run');
    await editorKeyboard();
    await execute('editor.action.showHover');
    const hover = (await editorWindow()).locator('.monaco-hover', { hasText: 'Looks like noise' });
    await hover.waitFor();
    const links = await hover.locator('a[data-href^="command:"]').allTextContents();
    assert.match(links.join(), /^Strip this,Keep this,Strip this block \([^)]+\),Keep this block$/);
  });
});
