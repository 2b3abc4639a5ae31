import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { applyFix, configure, dialogs, eventually, execute, fixesAt, flagged } from './editor';
import {
  holdNextMessage,
  hoverAt,
  insert,
  openFile,
  openFlagged,
  requestFix,
  select,
  undo,
} from './editor';
import { ARTICLE, FOOTER, HEADER, NEWSLETTER, PAGE } from './pages';

describe('fixing', () => {
  it('strips one finding, then the next without waiting for a scan', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.run', 'manual');
    await applyFix(editor, 'Share on Facebook', /^Strip this$/);
    await applyFix(editor, NEWSLETTER, /^Strip this$/);
    assert.equal(editor.document.getText(), PAGE.replace(`Share on Facebook\n${NEWSLETTER}\n`, ''));
  });

  it('strips a block of neighbours, and no other', async () => {
    const editor = await openFlagged(PAGE);
    await applyFix(editor, NEWSLETTER, /^Strip this block/);
    assert.equal(editor.document.getText(), `${HEADER}\n\n${ARTICLE}\n`);
  });

  it('strips all in one undo step', async () => {
    const editor = await openFlagged(PAGE);
    await applyFix(editor, NEWSLETTER, /^Strip all/);
    assert.equal(editor.document.getText(), `${ARTICLE}\n`);
    await undo(editor);
    assert.equal(editor.document.getText(), PAGE);
  });

  it('refuses a fix that was offered before an edit', async () => {
    const editor = await openFlagged(PAGE);
    const apply = await requestFix(editor, NEWSLETTER, /^Strip this$/);
    await insert(editor, 0, 'x');
    await apply();
    assert.equal(editor.document.getText(), `x${PAGE}`);
    assert.match(dialogs.messages.join(), /document changed/);
  });

  it('offers no fix for a finding whose words were edited', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.run', 'manual');
    await insert(editor, PAGE.indexOf(NEWSLETTER), 'Few readers ');
    assert.deepEqual(await fixesAt(editor, NEWSLETTER), []);
  });

  it('keeps a sentence in every document, until that is taken back', async () => {
    await applyFix(await openFlagged(PAGE), NEWSLETTER, /^Keep this/);
    const editor = await openFile(PAGE);
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), `${ARTICLE}\n\n${NEWSLETTER}\n`);
    await undo(editor);
    await execute('winnow.scan');
    assert.match(await hoverAt(editor, NEWSLETTER), /Kept/);
    await applyFix(editor, NEWSLETTER, /^Stop keeping/);
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
  });

  it('releases sentences from the list of kept ones', async () => {
    const editor = await openFlagged(PAGE);
    await applyFix(editor, NEWSLETTER, /^Keep this/);
    await eventually(() => assert.ok(!flagged(editor).includes(NEWSLETTER)));
    await execute('winnow.manageKept');
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
  });

  it('shields a line with an ignore comment', async () => {
    const editor = await openFlagged(PAGE.replace(/\n+/g, '\n\n'), 'md');
    await applyFix(editor, NEWSLETTER, /^Ignore/);
    await execute('winnow.stripAll');
    assert.equal(
      editor.document.getText().trimEnd(),
      `${ARTICLE}\n\n<!-- winnow-disable-next-line -->\n${NEWSLETTER}`,
    );
  });

  it('keeps CRLF, the BOM and astral characters through a fix', async () => {
    const article = ARTICLE.replace('lighthouse', 'lighthouse 𝔸 🌊 cafe\u0301');
    const crlf = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const editor = await openFlagged(crlf(`${HEADER}\n\n${article}\n\n${FOOTER}\n`));
    assert.ok(flagged(editor).includes(NEWSLETTER));
    await execute('winnow.stripAll');
    await editor.document.save();
    const saved = Buffer.from(await vscode.workspace.fs.readFile(editor.document.uri));
    assert.equal(saved.toString(), crlf(`${article}\n`));
  });

  it('asks before emptying a document that is all noise', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.threshold', 0);
    await execute('winnow.stripAll');
    assert.match(dialogs.messages.join(), /All of this document/);
    assert.equal(editor.document.getText(), PAGE);
    dialogs.answer = 'Strip Everything';
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), '');
  });

  it('previews strip-all as a diff, and applies what it shows', async () => {
    const { document } = await openFlagged(PAGE);
    await execute('winnow.previewStripAll');
    const preview = await eventually(() => {
      const shown = vscode.window.activeTextEditor?.document;
      assert.equal(shown?.uri.scheme, 'winnow-preview');
      return shown;
    });
    assert.equal(preview.getText(), `${ARTICLE}\n`);
    assert.equal(document.getText(), PAGE);
    await execute('winnow.applyPreview');
    assert.equal(document.getText(), `${ARTICLE}\n`);
  });

  it('strips on save only for source.winnow, never for source.fixAll', async () => {
    const editor = await openFlagged(PAGE);
    const saveWith = async (kind: string) => {
      await configure('editor.codeActionsOnSave', { [kind]: 'always' });
      await insert(editor, editor.document.getText().length, '\n');
      await execute('winnow.scan');
      await execute('workbench.action.files.save');
    };
    await saveWith('source.fixAll');
    assert.equal(editor.document.getText().trimEnd(), PAGE.trimEnd());
    await saveWith('source.winnow');
    await eventually(() => assert.equal(editor.document.getText().trimEnd(), ARTICLE));
  });

  it('strips only the findings that are wholly selected', async () => {
    const editor = await openFile(PAGE);
    select(editor, `on Facebook\n${NEWSLETTER}\nPrivacy`);
    await execute('winnow.stripSelection');
    assert.equal(editor.document.getText(), PAGE.replace(`${NEWSLETTER}\n`, ''));
  });

  it('leaves a sentence that was kept after the offer to strip a selection', async () => {
    const editor = await openFile(PAGE);
    select(editor, FOOTER);
    const answer = holdNextMessage();
    await execute('winnow.scanSelection');
    await applyFix(editor, NEWSLETTER, /^Keep this$/);
    answer('Strip');
    await eventually(() =>
      assert.equal(editor.document.getText(), PAGE.replace(FOOTER, NEWSLETTER)),
    );
  });

  it('counts the findings of a selection without changing it', async () => {
    const editor = await openFile(PAGE);
    select(editor, NEWSLETTER);
    await execute('winnow.scanSelection');
    assert.deepEqual(dialogs.messages, ['Winnow has 1 finding in the selection.']);
    assert.equal(editor.document.getText(), PAGE);
  });
});
