import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { applyFix, configure, dialogs, eventually, execute, fixesAt, flagged } from './editor';
import { insert, inWorkspace, openFile, openFlagged, undo, winnow } from './editor';
import { ARTICLE, COPYRIGHT, FOOTER, NEWSLETTER, PAGE } from './pages';
import { editorWindow, faintTexts, focusedWebview, review, statusItem } from './window';

const [FIRST, SECOND] = ARTICLE.split('\n\n');
const jsonl = (texts: string[]) => texts.map((text) => `${JSON.stringify({ text })}\n`).join('');

describe('an open JSON Lines file', () => {
  const escaped = (text: string) => JSON.stringify(text).slice(1, -1).replace('©', '\\u00a9');
  const OPENING = `{"id":9007199254740993,"title":"${NEWSLETTER}","n":1.0,"page":{"body":"`;
  const CONTENT = escaped(ARTICLE).replace(
    'old lighthouse',
    '\\"old\\" caf\\u00e9\\/lighthouse \\ud83c\\udf0a',
  );
  const row = (body: string) => `${OPENING}${body}"}}\r\n`;
  const NOISY = row(`${CONTENT}\\n\\n${escaped(FOOTER)}`);
  const OTHERS = `\r\n{"page":{"body":null}}\r\n{${NEWSLETTER}\r\n`;
  beforeEach(() => configure('winnow.field', 'page.body'));

  it('has findings inside the field, and fixes that change nothing else', async () => {
    const editor = await openFlagged(NOISY + OTHERS + NOISY, 'jsonl');
    await execute('winnow.scan');
    const footer = FOOTER.split('\n').map(escaped).join(' ');
    await eventually(() => assert.equal(flagged(editor).join(' '), `${footer} ${footer}`));
    const titles = await eventually(async () => {
      const fixes = await fixesAt(editor, 'Share on Facebook');
      assert.notDeepEqual(fixes, []);
      return fixes.map(({ title }) => title);
    });
    assert.doesNotMatch(titles.join(), /comment/);

    await applyFix(editor, 'Share on Facebook', /^Strip this$/);
    assert.equal(
      editor.document.getText(),
      NOISY.replace('Share on Facebook\\n', '') + OTHERS + NOISY,
    );
    await undo(editor);
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), row(CONTENT) + OTHERS + row(CONTENT));
  });

  it('keeps a sentence by how it reads, and leaves a broken row alone', async () => {
    const editor = await openFlagged(NOISY + NOISY, 'jsonl');
    await applyFix(editor, 'Copyright', /^Keep this/);
    await insert(editor, NOISY.length, '[');
    await execute('winnow.stripAll');
    const [first, second] = editor.document.getText().split(/(?<=\n)/);
    assert.match(first, /lit\.\\n\\nCopyright \\u00a9[^\\]*"}}/);
    assert.equal(second, `[${NOISY}`);
  });

  it('says which fields there are when none is the text', async () => {
    await openFile(jsonl([PAGE]), 'jsonl');
    await execute('winnow.scan');
    assert.match(dialogs.messages.join(), /No row has text in "page.body".*has: text/);
    await configure('winnow.field', undefined);
    await (await statusItem(/\d+ findings/)).waitFor();
  });
});

describe('the review panel', () => {
  const MARKUP = '<img src=x> <b>Bold</b> claims were made for the lamp.';
  const TEXTS = [ARTICLE, `${SECOND} ${MARKUP}\n\n${FOOTER}`, PAGE, `${FIRST}\n\n${FOOTER}`];
  const { showSaveDialog, showInputBox } = vscode.window;
  afterEach(() => Object.assign(vscode.window, { showSaveDialog, showInputBox }));

  const writeCopy = async (panel: Awaited<ReturnType<typeof review>>) => {
    Object.assign(vscode.window, {
      showSaveDialog: async (options: vscode.SaveDialogOptions) => options.defaultUri,
      showInputBox: async (options: vscode.InputBoxOptions) => options.value,
    });
    await panel.getByRole('button', { name: 'Write Cleaned Copy' }).click();
    await eventually(() => assert.match(dialogs.messages.join(), /Wrote \d+ row/));
  };

  it('takes a curator from the ranking to a cleaned copy', async () => {
    writeFileSync(inWorkspace('rows.jsonl'), jsonl(TEXTS));
    let panel = await review('rows.jsonl');
    const { keyboard } = await editorWindow();
    const press = async (...keys: string[]) => {
      for (const key of keys) await keyboard.press(key);
    };
    await panel.locator('.cursor', { hasText: 'Share on Facebook' }).waitFor();
    assert.deepEqual(await panel.locator('li .muted').allTextContents(), [
      'Line 4',
      'Line 2',
      'Line 3',
    ]);

    await press('r', 'a');
    await panel.locator('.rejected', { hasText: 'Share on Facebook' }).waitFor();
    await panel.locator('.accepted', { hasText: NEWSLETTER }).waitFor();
    await panel
      .locator('.text .unit')
      .first()
      .dblclick({ position: { x: 32, y: 8 } });
    await press('m');
    await panel.locator('.accepted', { hasText: /^old$/ }).waitFor();
    await press('Enter');
    await panel.locator('.text', { hasText: MARKUP }).waitFor();
    assert.equal(await panel.locator('main :is(img, b)').count(), 0);

    await press('c', 'u', '2');
    await panel.locator('li', { hasText: '3 copies' }).filter({ hasText: 'Copyright' }).click();
    await press('r', '3', 'a', 'a');
    await panel.getByText(/95% interval/).waitFor();
    await press('u', 'u', '1');
    await panel.getByLabel('Kind').selectOption('emoji');
    await panel.getByText('No row matches.').waitFor();

    await execute('workbench.action.closeActiveEditor');
    await panel.owner().waitFor({ state: 'detached' });
    panel = await review('rows.jsonl');
    await panel.getByText('5 decisions · 1 row confirmed').waitFor();
    await writeCopy(panel);
    assert.match(dialogs.messages.join(), /Wrote 4 rows.*3 cleaned/);
    const copy = readFileSync(inWorkspace('rows.clean.jsonl'), 'utf8').trim().split('\n');
    const texts = copy.map((line) => JSON.parse(line).text);
    // Keeping every copy overrules the row that was confirmed before.
    const copyright = COPYRIGHT.replace(/ All rights.*/, '');
    assert.equal(texts[3], `${FIRST.replace('old ', '')}\n\nShare on Facebook\n${copyright}`);
    assert.ok(texts[2].startsWith(`${ARTICLE}\n\n${COPYRIGHT.slice(0, 20)}`));

    const editor = await vscode.window.showTextDocument(vscode.Uri.file(inWorkspace('rows.jsonl')));
    await execute('winnow.stripAll');
    assert.deepEqual(editor.document.getText().trim().split('\n'), copy);
  });

  it('keeps a kept sentence after its row is edited and its file renamed', async () => {
    writeFileSync(inWorkspace('edited.jsonl'), jsonl([`${FIRST}\n\n${FOOTER}`]));
    const first = await review('edited.jsonl');
    await first.locator('.cursor', { hasText: 'Share on Facebook' }).waitFor();
    await (await editorWindow()).keyboard.press('r');
    await first.locator('.rejected').waitFor();
    await execute('workbench.action.closeActiveEditor');

    const [from, to] = ['edited.jsonl', 'renamed.jsonl'].map((name) =>
      vscode.Uri.file(inWorkspace(name)),
    );
    const editor = await vscode.window.showTextDocument(from);
    // The file watcher may report the decision late, which starts a new scan and voids the fix.
    await eventually(async () => {
      await applyFix(editor, NEWSLETTER, /^Strip this$/);
      assert.ok(editor.document.isDirty);
    });
    await editor.document.save();
    const renaming = new vscode.WorkspaceEdit();
    renaming.renameFile(from, to);
    await vscode.workspace.applyEdit(renaming);
    await eventually(() => readFileSync(`${to.fsPath}.winnow-review`));

    const panel = await review('renamed.jsonl');
    await panel.locator('.rejected', { hasText: 'Share on Facebook' }).waitFor();
    await writeCopy(panel);
    assert.equal(
      readFileSync(inWorkspace('renamed.clean.jsonl'), 'utf8'),
      jsonl([`${FIRST}\n\nShare on Facebook`]),
    );
  });

  it("copies a folder's excluded files and its licence untouched", async () => {
    const files = {
      'a.txt': PAGE,
      'LICENSE.txt': PAGE,
      'drafts/b.txt': PAGE,
      '.winnow.json': '{"exclude":["drafts"]}',
    };
    mkdirSync(inWorkspace('pages/drafts'), { recursive: true });
    for (const [name, text] of Object.entries(files))
      writeFileSync(inWorkspace(`pages/${name}`), text);
    const panel = await review('pages');
    await panel.getByText('1 of 1 row flagged').waitFor();
    await writeCopy(panel);
    const copied = Object.keys(files).map((name) =>
      readFileSync(inWorkspace(`pages.clean/${name}`), 'utf8'),
    );
    assert.deepEqual(copied.slice(0, 3), [`${ARTICLE}\n`, PAGE, PAGE]);
    for (const name of ['pages', 'pages.clean']) rmSync(inWorkspace(name), { recursive: true });
  });

  it('is followed by the open file and a second copy, also after its folder is renamed', async () => {
    const row = (body: string, note: string) => `${JSON.stringify({ note, body })}\n`;
    const noisy = row(`${FIRST}\n\n${FOOTER}`, `${SECOND}\n\n${FOOTER}`);
    mkdirSync(inWorkspace('old/set'), { recursive: true });
    writeFileSync(inWorkspace('old/set/a.jsonl'), noisy);
    let panel = await review('old/set');
    const window = await editorWindow();
    await panel.getByRole('button', { name: 'Choose Field' }).click();
    await window.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await window.locator('.quick-input-box input').fill('body,note');
    await window.keyboard.press('Enter');
    await panel.locator('.cursor', { hasText: 'Share on Facebook' }).click();
    await window.keyboard.press('Shift+R');
    await panel.locator('.rejected').waitFor();
    await writeCopy(panel);

    const renaming = new vscode.WorkspaceEdit();
    renaming.renameFile(vscode.Uri.file(inWorkspace('old')), vscode.Uri.file(inWorkspace('new')));
    await vscode.workspace.applyEdit(renaming);
    await panel.owner().waitFor({ state: 'detached' });
    panel = await focusedWebview('review');
    await panel.getByRole('button', { name: 'Field: body, note' }).waitFor();
    await panel.getByText('1 decision ·').waitFor();
    await panel.locator('.cursor').waitFor();
    await panel.getByLabel('Threshold', { exact: true }).fill('1');
    await panel.getByRole('button', { name: 'Settle' }).click();
    await panel.locator('.text .unit', { hasText: NEWSLETTER }).click();
    await window.keyboard.press('Shift+A');
    await panel.locator('.accepted').waitFor();
    Object.assign(dialogs, { messages: [], answer: 'Replace' });
    await writeCopy(panel);
    const expected = noisy.replaceAll(`${NEWSLETTER}\\n`, '');
    assert.equal(readFileSync(inWorkspace('new/set.clean/a.jsonl'), 'utf8'), expected);

    const file = vscode.Uri.file(inWorkspace('new/set/a.jsonl'));
    const editor = await vscode.window.showTextDocument(file);
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), expected);
    await execute('workbench.action.revertAndCloseActiveEditor');
    rmSync(inWorkspace('new'), { recursive: true });
  });

  it("leaves room for the row's text in a small window", async () => {
    writeFileSync(inWorkspace('small.jsonl'), `${jsonl(TEXTS)}{broken\n`);
    const window = await editorWindow();
    const session = await window.context().newCDPSession(window);
    const size = { width: 1024, height: 640, deviceScaleFactor: 1, mobile: false };
    const usual = await window.evaluate('({ width: innerWidth, height: innerHeight })');
    await session.send('Emulation.setDeviceMetricsOverride', size);
    try {
      await execute('workbench.view.explorer');
      const panel = await review('small.jsonl');
      await panel.locator('.cursor').waitFor();
      await eventually(async () => {
        const text = await panel.locator('.text:visible').boundingBox();
        const button = await panel.getByRole('button', { name: 'Undo' }).boundingBox();
        assert.ok(text!.height > 120, `The text is ${text!.height} pixels high.`);
        assert.ok(button!.y + button!.height < size.height);
      });
    } finally {
      await session.send('Emulation.setDeviceMetricsOverride', { ...size, ...(usual as object) });
      await execute('workbench.action.closeSidebar');
    }
  });

  it('lists skipped rows, offers encodings, says what it undid, and is legible', async () => {
    const rows = `text\n"${FIRST}"\n"${SECOND} Café.\n\n${FOOTER}"\n`;
    writeFileSync(inWorkspace('old.csv'), Buffer.from(rows, 'latin1'));
    const panel = await review('old.csv');
    const window = await editorWindow();
    await panel.getByRole('button', { name: 'Skipped' }).click();
    await panel.locator('li', { hasText: 'line 3: it is not valid utf-8' }).waitFor();
    assert.doesNotMatch(await panel.locator('main').innerText(), /--encoding/);
    assert.ok(await panel.getByRole('button', { name: 'All clean' }).isDisabled());
    await panel.getByRole('button', { name: 'Encoding: utf8' }).click();
    await window.locator('.quick-input-list .monaco-list-row', { hasText: 'windows-1252' }).click();
    await panel.locator('.text', { hasText: 'Café.' }).waitFor();

    await panel.getByLabel('Kind').focus();
    await window.keyboard.press('r');
    await panel.locator('.rejected').waitFor();
    await panel.getByLabel('Threshold', { exact: true }).fill('0.4');
    await panel.getByRole('button', { name: 'Settle' }).click();
    await panel.getByText('settled at 0.40').first().waitFor();
    await window.keyboard.press('u');
    await panel.getByText('Undone: settling the threshold at 0.40.').waitFor();
    await eventually(async () =>
      assert.notEqual(await panel.locator('output').textContent(), '0.40'),
    );
    assert.deepEqual(await faintTexts(panel), []);
    await window.keyboard.press('u');
    await panel.getByText('Undone: keeping “Share on Facebook”.').waitFor();
  });

  it('lists the fields of a dataset that lacks the usual one', async () => {
    writeFileSync(inWorkspace('rows.csv'), `id;body\n1;"${PAGE}"\n`);
    const panel = await review('rows.csv');
    await panel.getByText('Choose one of: id, body').waitFor();
    await panel.getByRole('button', { name: 'Choose Field' }).click();
    const window = await editorWindow();
    await window
      .locator('.quick-input-list .monaco-list-row', { hasText: 'bodySkip to main' })
      .waitFor();
    const input = window.locator('.quick-input-box input');
    await input.fill('body');
    await input.press('Enter');
    await panel.locator('mark', { hasText: NEWSLETTER }).waitFor();

    await configure('winnow.exclude', ['*.{txt,md,jsonl}']);
    await execute('winnow.scanWorkspace');
    await window
      .locator('.customview-tree .monaco-list-row', { hasText: /rows.csv\d+% noise/ })
      .waitFor();
  });
});

describe('the project file', () => {
  const setProject = (content: unknown) =>
    writeFileSync(inWorkspace('.winnow.json'), JSON.stringify(content));
  afterEach(() => rmSync(inWorkspace('.winnow.json'), { force: true }));

  it('is followed by an open document as it changes', async () => {
    const editor = await openFlagged(PAGE);
    const expect = (isFlagged: boolean) =>
      eventually(() => assert.equal(flagged(editor).includes(NEWSLETTER), isFlagged));
    for (const content of [{ threshold: 1 }, { exclude: ['*.txt'] }, { threshold: 'high' }]) {
      setProject(content);
      await expect(false);
      setProject({});
      await expect(true);
    }
  });

  it('gains a rule from "Always strip this", which "Keep this" overrules', async () => {
    const [sentence] = ARTICLE.split(/(?<=\.)\s/);
    const editor = await openFlagged(PAGE);
    await applyFix(editor, sentence, /^Always strip this$/);
    assert.ok(!editor.document.getText().includes(sentence));
    const saved = () => JSON.parse(readFileSync(inWorkspace('.winnow.json'), 'utf8'));
    assert.deepEqual(saved(), { drop: [sentence] });

    const other = await openFlagged(PAGE);
    await eventually(() => assert.ok(flagged(other).includes(sentence)));
    await applyFix(other, sentence, /^Keep this/);
    await eventually(() => assert.ok(!flagged(other).includes(sentence)));
  });

  it('is forgotten as soon as it is deleted', async () => {
    const [sentence] = ARTICLE.split(/(?<=\.)\s/);
    await applyFix(await openFlagged(PAGE), sentence, /^Always strip this$/);
    rmSync(inWorkspace('.winnow.json'));
    const editor = await openFile(PAGE);
    await execute('winnow.stripAll');
    assert.deepEqual([dialogs.messages, editor.document.getText()], [[], `${ARTICLE}\n`]);
  });

  it('gives a review its threshold and its kept sentences', async () => {
    writeFileSync(inWorkspace('kept.jsonl'), jsonl([PAGE]));
    const panel = await review('kept.jsonl');
    await panel.locator('mark', { hasText: NEWSLETTER }).waitFor();
    setProject({ threshold: 0.61, keep: [NEWSLETTER] });
    await panel.locator('output', { hasText: '0.61' }).waitFor();
    await panel.locator('.rejected', { hasText: NEWSLETTER }).waitFor();
  });
});

describe('scanning the workspace', () => {
  after(async () => {
    rmSync(inWorkspace('.winnow.json'));
    rmSync(inWorkspace('site'), { recursive: true });
    await execute('workbench.action.closeSidebar');
  });

  it('lists noisy files without opening them, and honours the excludes', async () => {
    const names = [
      'page.md',
      'hidden/a.txt',
      'node_modules/a.txt',
      'drafts/a.txt',
      'old/a.txt',
      'page.rst',
    ];
    const files = [
      ...names.map((name) => [name, PAGE]),
      ['clean.txt', ARTICLE],
      ['junk.txt', FOOTER],
      ['rows.csv', `text\n"${ARTICLE}"\n`],
    ];
    for (const [name, text] of files) {
      mkdirSync(dirname(inWorkspace(`site/${name}`)), { recursive: true });
      writeFileSync(inWorkspace(`site/${name}`), text);
    }
    writeFileSync(inWorkspace('.winnow.json'), '{"exclude":["site/old"]}');
    await configure('files.exclude', { '**/hidden': true });
    // What other tests left lies at the top of the workspace.
    await configure('winnow.exclude', ['*.*', 'site/drafts/**']);
    await winnow();
    await execute('winnow.scanWorkspace');
    const view = (await editorWindow()).locator('.pane', { hasText: 'Noise in 2 of 4 files.' });
    await eventually(async () =>
      assert.deepEqual(await view.locator('.label-name').allTextContents(), [
        'junk.txt',
        'page.md',
      ]),
    );
    assert.ok(!vscode.workspace.textDocuments.some(({ uri }) => uri.path.includes('/site/')));
    await view.getByText('page.md').click();
    await eventually(() =>
      assert.match(vscode.window.activeTextEditor!.document.uri.path, /page\.md$/),
    );
  });
});
