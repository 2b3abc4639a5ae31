import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  applyFix,
  configure,
  diagnosticsOf,
  dialogs,
  eventually,
  execute,
  fixesAt,
} from './editor';
import { flagged, hoverAt, insert, openFile, openFlagged, winnow } from './editor';
import { ARTICLE, FOOTER, GERMAN, HEADER, ICELANDIC, NEWSLETTER, PAGE } from './pages';
import { decorations, editorKeyboard, statusItem } from './window';

const squeeze = (text: string) => text.replace(/\s/g, '');

describe('flagging', () => {
  for (const extension of ['txt', 'md']) {
    it(`flags the junk of a .${extension} file, and none of its article`, async () => {
      const editor = await openFlagged(PAGE, extension);
      assert.equal(squeeze(flagged(editor).join('')), squeeze(HEADER + FOOTER));
      assert.equal(diagnosticsOf(editor)[0].severity, vscode.DiagnosticSeverity.Information);
      await (await statusItem(`${flagged(editor).length} findings`)).waitFor();
    });
  }

  it('flags an untitled buffer', async () => {
    await winnow();
    const document = await vscode.workspace.openTextDocument({ content: PAGE });
    const editor = await vscode.window.showTextDocument(document);
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
  });

  it('explains a finding on hover, and content only with the heat map on', async () => {
    const editor = await openFlagged(PAGE);
    assert.match(
      await hoverAt(editor, NEWSLETTER),
      /Looks like noise.*Score.*threshold.*RMD.*MD_in.*MD_0.*score comes from a model.*disagree with RMD/s,
    );
    assert.equal(await hoverAt(editor, 'The old lighthouse'), '');
    await configure('winnow.heatMap', false);
    await execute('winnow.toggleHeatMap');
    assert.match(await hoverAt(editor, 'The old lighthouse'), /Looks like content.*RMD/s);
  });

  it('keeps decorations, hovers and fixes with diagnostics off', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.diagnostics', false);
    await eventually(() => assert.deepEqual(diagnosticsOf(editor), []));
    await (await decorations()).first().waitFor();
    assert.match(await hoverAt(editor, NEWSLETTER), /Looks like noise/);
    await applyFix(editor, NEWSLETTER, /^Strip this$/);
    assert.equal(editor.document.getText(), PAGE.replace(`${NEWSLETTER}\n`, ''));
  });

  it('follows the severity, threshold and kinds settings', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.severity', 'warning');
    await eventually(() =>
      assert.equal(diagnosticsOf(editor)[0].severity, vscode.DiagnosticSeverity.Warning),
    );
    await configure('winnow.threshold', 0);
    await eventually(() => assert.ok(flagged(editor).some((text) => ARTICLE.includes(text))));
    await configure('winnow.kinds', []);
    await eventually(() => assert.deepEqual(flagged(editor), []));
  });

  it('names an invalid setting and strips nothing', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.kinds', ['links']);
    await execute('winnow.stripAll');
    assert.match(dialogs.messages.join(), /winnow\.kinds must be a list drawn from/);
    assert.equal(editor.document.getText(), PAGE);
  });

  it('clears everything when turned off, and comes back', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.enable', true);
    await execute('winnow.turnOff');
    await eventually(() => assert.deepEqual([flagged(editor), diagnosticsOf(editor)], [[], []]));
    await eventually(async () => assert.equal(await (await decorations()).count(), 0));
    await (await statusItem('Winnow off')).click();
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
  });

  it('drops the findings of a file once it is excluded', async () => {
    const editor = await openFlagged(PAGE);
    await configure('winnow.exclude', ['*.txt']);
    await eventually(() => assert.deepEqual([flagged(editor), diagnosticsOf(editor)], [[], []]));
  });

  it('waits for a command in manual mode', async () => {
    await configure('winnow.run', 'manual');
    const editor = await openFile(PAGE);
    await (await statusItem('Scan for noise')).waitFor();
    assert.deepEqual(await fixesAt(editor, NEWSLETTER), []);
    await execute('winnow.scan');
    assert.notDeepEqual(await fixesAt(editor, NEWSLETTER), []);
  });

  it('scans new text on saving in onSave mode', async () => {
    await configure('winnow.run', 'onSave');
    const editor = await openFlagged(PAGE);
    await insert(editor, PAGE.length, 'Follow us on Twitter\n');
    assert.deepEqual(await fixesAt(editor, 'Follow us'), []);
    await editor.document.save();
    await eventually(() => assert.ok(flagged(editor).includes('Follow us on Twitter')));
  });

  it('does not flag the sentence being typed until the cursor leaves it', async () => {
    const typed = 'Follow us on Twitter';
    const editor = await openFlagged(PAGE);
    await configure('winnow.heatMap', true);
    await execute('cursorBottom');
    await (await editorKeyboard()).type(typed);
    await eventually(async () => assert.match(await hoverAt(editor, typed), /still typing/));
    assert.deepEqual(await fixesAt(editor, typed), []);
    await execute('cursorTop');
    await eventually(() => assert.ok(flagged(editor).includes(typed)));
  });

  it('strips the menu of a German article, and none of its text', async () => {
    const menu = ['Startseite', 'Politik', 'Sport', 'Anmelden', 'Newsletter abonnieren'].join('\n');
    const editor = await openFlagged(`${menu}\n\n${GERMAN}`);
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), GERMAN);
  });

  it('gives a notice for an unsupported language, and strips none of it', async () => {
    const editor = await openFile(ICELANDIC);
    await execute('winnow.stripAll');
    assert.match(dialogs.messages.join(), /language of this text is not supported/);
    assert.equal(editor.document.getText(), ICELANDIC);
  });

  it('steps through the blocks, wrapping around', async () => {
    const editor = await openFlagged(PAGE);
    const steps = [
      ['next', HEADER],
      ['next', FOOTER],
      ['previous', HEADER],
      ['previous', FOOTER],
    ];
    for (const [direction, expected] of steps) {
      await execute(`winnow.${direction}Finding`);
      assert.equal(editor.document.getText(editor.selection), expected);
    }
  });
});
