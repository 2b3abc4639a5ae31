import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { configure, dialogs, eventually, execute, flagged, holdNextMessage } from './editor';
import { insert, inWorkspace, onDisk, openFile, openFlagged, type, undo } from './editor';
import { ARTICLE, FOOTER, HEADER, NEWSLETTER, PAGE } from './pages';

const OWN = 'Follow us on Twitter';

describe('stripping on save', () => {
  beforeEach(() => configure('editor.codeActionsOnSave', { 'source.winnow': 'explicit' }));

  const save = () => execute('workbench.action.files.save');
  const expectSaved = (editor: vscode.TextEditor, text: string) =>
    eventually(() => assert.deepEqual([onDisk(editor), editor.document.isDirty], [text, false]));
  const scanAndSave = async (editor: vscode.TextEditor, expected: string) => {
    await execute('winnow.scan');
    assert.ok(flagged(editor).includes(OWN));
    await save();
    await expectSaved(editor, expected);
  };

  it('never strips a typed line, even one that is marked or was moved', async () => {
    const editor = await openFlagged(PAGE);
    await type(editor, `${OWN}x\n`);
    const { end } = editor.document.lineAt(editor.document.lineCount - 2).range;
    await editor.edit((edit) => edit.delete(new vscode.Range(end.translate(0, -1), end)));
    await editor.edit((edit) => {
      edit.delete(editor.document.lineAt(editor.document.lineCount - 2).rangeIncludingLineBreak);
      edit.insert(new vscode.Position(1, 0), `${OWN}\nSign in\n`);
    });
    await scanAndSave(editor, `${OWN}\n\n${ARTICLE}\n`);
  });

  it('spares a typed line in its own document only, also after a rename or Save As', async () => {
    const editor = await openFlagged(PAGE);
    await type(editor, `${OWN}\n`);
    await execute('workbench.action.files.saveWithoutFormatting');
    const text = `${PAGE}${OWN}\n`;
    const spared = `${ARTICLE}\n\n${OWN}\n`;

    // This is how VS Code carries out Save As.
    const copy = await openFile('');
    await insert(copy, 0, text);
    await scanAndSave(copy, spared);
    await scanAndSave(await openFile(text), `${ARTICLE}\n`);

    // A renamed file is a new document, whose typed lines are read from storage as after a reload.
    const [rename, uri] = [new vscode.WorkspaceEdit(), vscode.Uri.file(inWorkspace('typed.txt'))];
    rename.renameFile(editor.document.uri, uri);
    await vscode.workspace.applyEdit(rename);
    await scanAndSave(await vscode.window.showTextDocument(uri), spared);
  });

  it('leaves a doubtful finding and the line next to it, and says so', async () => {
    await configure('winnow.threshold', 0);
    const [first, second] = ARTICLE.split('\n\n');
    const own = `<!-- winnow-disable -->\n${first}\n<!-- winnow-enable -->\n\n${second}\n${NEWSLETTER}\n`;
    const editor = await openFlagged(`${own}\n${FOOTER}\n`);
    await save();
    await expectSaved(editor, own);
    assert.match(dialogs.messages.join(), /It spared 3 that/);
  });

  it("does not strip again what the editor's Undo put back", async () => {
    // Not `PAGE`: a later test's document that came to equal this one would pass for its Save As.
    const text = `${ARTICLE}\n\n${FOOTER}\n`;
    const editor = await openFlagged(text);
    await save();
    await expectSaved(editor, `${ARTICLE}\n`);
    await undo(editor);
    await execute('winnow.scan');
    assert.ok(flagged(editor).includes(NEWSLETTER));
    await save();
    await expectSaved(editor, text);
  });

  it('strips during a save that comes before the scan, and leaves what was not marked', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.run', 'manual');
    await insert(editor, PAGE.length, `${OWN}\n`);
    await save();
    await expectSaved(editor, `${ARTICLE}\n\n${OWN}\n`);
  });

  it('strips during a save that first trims whitespace, which outdates the scan', async () => {
    await configure('files.trimTrailingWhitespace', true);
    const editor = await openFlagged(PAGE.replaceAll('\n\n', ' \n\n'));
    await save();
    await expectSaved(editor, `${ARTICLE}\n`);
  });

  it('leaves the article in sight when the noise was folded', async () => {
    const editor = await openFlagged(PAGE);
    await execute('winnow.foldNoise');
    await eventually(() => assert.ok(editor.visibleRanges.length > 1));
    await save();
    await expectSaved(editor, `${ARTICLE}\n`);
    await eventually(() =>
      assert.equal(editor.document.getText(editor.visibleRanges[0]), `${ARTICLE}\n`),
    );
  });

  it('says what went, and Undo brings it back for good', async () => {
    const editor = await openFlagged(PAGE);
    const answer = holdNextMessage();
    await save();
    await expectSaved(editor, `${ARTICLE}\n`);
    assert.match(
      dialogs.messages.join(),
      /stripped \d+ findings from .* on saving: “.*” and \d+ more\. \| Undo \| Show All/,
    );

    await insert(editor, ARTICLE.indexOf(' ') + 1, 'old ');
    const edited = PAGE.replace(ARTICLE, ARTICLE.replace(' ', ' old '));
    await editor.document.save();
    answer('Undo');
    await expectSaved(editor, edited);
    await execute('winnow.scan');
    assert.ok(flagged(editor).includes(NEWSLETTER));
    await save();
    assert.equal(onDisk(editor), edited);
  });

  it('shows every stripped line on request', async () => {
    await openFlagged(PAGE);
    dialogs.answer = 'Show All';
    await save();
    const { original, modified } = await eventually(() => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      assert.ok(input instanceof vscode.TabInputTextDiff);
      return input;
    });
    const read = async (uri: vscode.Uri) =>
      (await vscode.workspace.openTextDocument(uri)).getText();
    await eventually(() => assert.equal(dialogs.messages.length, 2));
    assert.equal(await read(original), `${HEADER}\n\n${ARTICLE}\n\n${FOOTER}\n`);
    assert.equal(await read(modified), `${ARTICLE}\n`);
  });
});
