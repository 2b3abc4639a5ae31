import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { applyFix, configure, dialogs, eventually, execute, flagged, insert } from './editor';
import { inWorkspace, onDisk, openFile, openFlagged, type } from './editor';
import { ARTICLE, FOOTER, NEWSLETTER, PAGE } from './pages';
import { editorKeyboard, editorWindow, focusedWebview, openPanel, statusItem } from './window';

const DRAFT = `Why small ports close

Draft for the seminar. Ask Ines how long it may be.
My claim is that ports die of silt and bad roads, and seldom of storms. The records of three harbours bear this out.

To do
Call the ferry office
Redraw the map
Find photos

`;

describe('what is shown is what is stripped', () => {
  it('leaves the line that is being typed, which has no mark yet', async () => {
    const editor = await openFlagged(PAGE);
    await type(editor, 'Follow us on Instagram');
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), `${ARTICLE}\n\nFollow us on Instagram`);
    assert.match(dialogs.messages.join(), /left 1 finding that had not been marked/);
  });

  it('gives a note that is typed line by line, with auto-save on, the marks of a fresh scan', async () => {
    await configure('files.autoSave', 'afterDelay');
    await configure('files.autoSaveDelay', 50);
    const lines = [...PAGE.split(/(?<=\n)/).slice(0, 3), ...DRAFT.split(/(?<=\n)/), FOOTER, '\n'];
    const typed = await openFile('');
    await execute('workbench.action.keepEditor');
    for (const line of lines.filter(Boolean)) {
      await type(typed, line);
      await eventually(() => assert.ok(!typed.document.isDirty));
      await execute('winnow.scan');
    }
    const panel = await openPanel();
    const scores = () =>
      panel
        .locator('.bar')
        .evaluateAll((bars) => bars.map((bar) => bar.lastElementChild!.getAttribute('style')));
    const fresh = await openFlagged(typed.document.getText());
    const show = async ({ document }: vscode.TextEditor) => {
      await vscode.window.showTextDocument(document, { preview: false });
      await panel.locator('.name', { hasText: basename(document.fileName) }).waitFor();
    };
    await show(fresh);
    const expected = await scores();
    assert.ok(expected.length > 5);
    await show(typed);
    await eventually(async () => assert.deepEqual(await scores(), expected));
    assert.deepEqual(flagged(typed), flagged(fresh));
  });

  it('leaves a draft above a pasted page unmarked, also after a save, an edit and a reopening', async () => {
    const editor = await openFile(DRAFT);
    await vscode.env.clipboard.writeText(PAGE);
    const end = editor.document.positionAt(DRAFT.length);
    editor.selection = new vscode.Selection(end, end);
    await execute('winnow.pasteWithoutNoise');
    await editor.document.save();
    const saved = onDisk(editor);
    assert.equal(saved, `${DRAFT}${ARTICLE}\n`);

    // A copy under another name has nothing but its text, as the file has after a reload.
    await configure('editor.codeActionsOnSave', { 'source.winnow': 'always' });
    const reopened = await openFile(saved);
    await execute('winnow.scan');
    await execute('workbench.action.files.save');
    await insert(reopened, DRAFT.indexOf('silt'), 'river ');
    await execute('winnow.stripAll');
    assert.equal(reopened.document.getText(), saved.replace('silt', 'river silt'));
    assert.deepEqual(flagged(reopened), []);
  });

  it('strips at the threshold that the arrow keys left on screen', async () => {
    await configure('winnow.threshold', 0.95);
    const editor = await openFlagged(PAGE);
    const panel = await openPanel();
    const slider = panel.getByLabel('Threshold', { exact: true });
    await panel.locator('output', { hasText: '0.95' }).waitFor();
    await slider.focus();
    const { keyboard } = await editorWindow();
    for (let i = 0; i < 5; i++) await keyboard.press('ArrowRight');
    await panel.getByRole('button', { name: 'Strip All' }).evaluate((button: HTMLElement) => {
      Object.assign(button, { disabled: false }).click();
    });
    await eventually(() => assert.match(dialogs.messages.join(), /found no noise/));
    assert.equal(editor.document.getText(), PAGE);
    await eventually(() =>
      assert.equal(vscode.workspace.getConfiguration('winnow').get('threshold'), 1),
    );
  });
  after(() => execute('workbench.action.closeSidebar'));
});

describe('a newcomer', () => {
  after(() => execute('workbench.action.closeSidebar'));

  it('follows the walkthrough to its end', async () => {
    // Otherwise VS Code focuses a step after its animation, taking the focus from the document.
    await configure('workbench.welcomePage.preferReducedMotion', true);
    const page = await editorWindow();
    // The editor shows its own walkthrough until it has read those of extensions.
    await eventually(async () => {
      await execute('workbench.action.openWalkthrough', 'winnow.winnow-text#winnow.start');
      await page.getByText('See the noise').first().waitFor({ timeout: 2000 });
    });
    const press = async (step: string, button: string) => {
      await page.locator('.getting-started-step', { hasText: step }).click();
      // It still does so from a timer without a delay, which runs before this one.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      await page.locator('.getting-started-step .monaco-button', { hasText: button }).click();
    };
    assert.match((await page.locator('.getting-started-step').last().textContent())!, /Strip it/);
    await press('See the noise', 'Open a Sample Article');
    await (await statusItem(/\d+ findings/)).waitFor();
    await press('See the noise', 'Open a Sample Article');
    await editorKeyboard();
    await press('Keep what matters', 'Open the panel');
    const panel = await focusedWebview('panel');
    await panel.locator('.excerpt').first().waitFor();
    await press('Strip it', 'Strip All Noise');
    await panel.getByText('Nothing is flagged.').waitFor();
    await (await editorKeyboard()).press('ControlOrMeta+z');
    await panel.locator('.excerpt').first().waitFor();

    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    assert.equal(tabs.filter(({ input }) => input instanceof vscode.TabInputText).length, 1);
    assert.deepEqual(dialogs.messages, []);
    await vscode.window.showTextDocument(vscode.window.visibleTextEditors[0].document, 2);
  });

  it('gets Strip All Noise first in the palette', async () => {
    await openFlagged(PAGE);
    const page = await editorWindow();
    await execute('workbench.action.quickOpen', '>Strip All Noise');
    const first = page.locator('.quick-input-list .monaco-list-row.focused');
    await eventually(async () =>
      assert.match((await first.textContent())!, /^Winnow: Strip All Noise/),
    );
    await execute('workbench.action.closeQuickOpen');
  });

  it("sees a document's findings while its rendered Markdown is in front", async () => {
    await openFlagged(PAGE.replace(/\n+/g, '\n\n'), 'md');
    const panel = await openPanel();
    await execute('markdown.showPreview');
    await eventually(() => {
      const { visibleTextEditors, tabGroups } = vscode.window;
      assert.deepEqual(visibleTextEditors, []);
      assert.ok(tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview);
    });
    await panel
      .locator('li', { hasText: NEWSLETTER })
      .getByRole('button', { name: 'Strip' })
      .click();
    await eventually(() => {
      const [{ document }] = vscode.window.visibleTextEditors;
      assert.ok(!document.getText().includes(NEWSLETTER));
    });
  });
});

describe('project files and tunings', () => {
  const { showSaveDialog } = vscode.window;
  afterEach(() => {
    Object.assign(vscode.window, { showSaveDialog });
    for (const name of ['one', 'two', '.winnow.json', 'winnow.tuning.json'])
      rmSync(inWorkspace(name), { recursive: true, force: true });
  });

  it("gives each folder its own project's settings and kept sentences", async () => {
    const open = async (folder: string, project: object) => {
      mkdirSync(inWorkspace(folder));
      writeFileSync(inWorkspace(`${folder}/.winnow.json`), JSON.stringify(project));
      writeFileSync(inWorkspace(`${folder}/a.txt`), PAGE);
      const editor = await vscode.window.showTextDocument(
        vscode.Uri.file(inWorkspace(`${folder}/a.txt`)),
      );
      await execute('winnow.stripAll');
      return editor.document.getText();
    };
    assert.equal(await open('one', { keep: [NEWSLETTER] }), `${ARTICLE}\n\n${NEWSLETTER}\n`);
    assert.equal(await open('two', { threshold: 1, profile: 'c4' }), PAGE);
  });

  it('learns from kept sentences, and spares their like in another document', async () => {
    const line = (name: string) => `Share on ${name}`;
    const names =
      'Twitter LinkedIn Reddit Pinterest Tumblr WhatsApp Telegram Mastodon Bluesky Threads'.split(
        ' ',
      );
    const editor = await openFlagged(`${PAGE}${names.map(line).join('\n')}\n`);
    await execute('winnow.scan');
    for (const name of names) await applyFix(editor, line(name), /^Keep this/);
    Object.assign(vscode.window, {
      showSaveDialog: async ({ defaultUri }: vscode.SaveDialogOptions) => defaultUri,
    });
    dialogs.answer = 'Save and Use';
    await execute('winnow.tune');
    assert.match(dialogs.messages.join(), /Winnow alone gets \d+ wrong\. Tuned/);
    assert.deepEqual(JSON.parse(readFileSync(inWorkspace('.winnow.json'), 'utf8')), {
      tuning: 'winnow.tuning.json',
    });

    const other = await openFlagged(`${ARTICLE}\n\n${line('Signal')}\n${FOOTER}\n`);
    await execute('winnow.scan');
    assert.ok(!flagged(other).includes(line('Signal')));
  });
});

describe('a noisy copy', () => {
  after(() => execute('workbench.action.closeSidebar'));

  it('keeps its ground truth once it is saved and opened again', async () => {
    await openFile(ARTICLE);
    await execute('winnow.inject', { kind: 'url', amount: 0.2, seed: 1 });
    const text = vscode.window.activeTextEditor!.document.getText();
    const saved = await openFile('');
    await insert(saved, 0, text);
    await saved.document.save();
    const { uri } = saved.document;
    await eventually(() => assert.ok(existsSync(`${uri.fsPath}.winnow-truth`)));

    const again = inWorkspace('again.txt');
    for (const ending of ['', '.winnow-truth'])
      writeFileSync(again + ending, readFileSync(uri.fsPath + ending));
    await vscode.window.showTextDocument(vscode.Uri.file(again));
    const panel = await openPanel();
    await panel.locator('.injection', { hasText: 'AUC' }).waitFor();
  });
});
