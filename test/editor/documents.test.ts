import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { makeMhtml, makePdf, serve } from '../support/sources';
import {
  applyFix,
  configure,
  dialogs,
  eventually,
  execute,
  fixesAt,
  flagged,
  hoverAt,
  inWorkspace,
  openFile,
  openFlagged,
  select,
  undo,
} from './editor';
import { ARTICLE, FOOTER, HEADER, NEWSLETTER } from './pages';
import { editorKeyboard, editorWindow } from './window';

const paragraphs = (text: string) => text.replace(/.+/g, '<p>$&</p>');
const BODY = `${paragraphs(HEADER)}<h1>The café below the lighthouse</h1>${paragraphs(ARTICLE).replace('ledgers', '<a href="https://example.com/logs">ledgers</a>')}${paragraphs(FOOTER)}`;
const MARKDOWN = `# The café below the lighthouse\n\n${ARTICLE.replace('ledgers', '[ledgers](https://example.com/logs)')}`;
const TITLE = 'title: "The café below the lighthouse"\n';

describe('a web page in the editor', () => {
  it('opens as Markdown in its declared charset, to be stripped as usual', async () => {
    const bytes = Buffer.from(`<meta charset="windows-1252">${BODY}`, 'latin1');
    const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, 'saved.html');
    await vscode.workspace.fs.writeFile(uri, bytes);
    await vscode.window.showTextDocument(uri);
    await execute('winnow.openAsCleanMarkdown');
    const editor = vscode.window.activeTextEditor!;
    assert.equal(editor.document.languageId, 'markdown');
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), `---\n${TITLE}---\n\n${MARKDOWN}\n`);
    assert.deepEqual(Buffer.from(await vscode.workspace.fs.readFile(uri)), bytes);
    await vscode.workspace.fs.delete(uri);
  });

  it('strips to the note that the command line makes, also in two steps', async () => {
    const head =
      '<title>The café below the lighthouse</title><meta name=author content="Ada Marsh">';
    const path = inWorkspace('note.html');
    const header = '<h2>The café below the lighthouse</h2><p>By Ada Marsh</p>';
    writeFileSync(
      path,
      head + BODY.replace(/<h1>.*<\/h1>/, header).replace('/logs', '/logs?utm_source=a'),
    );
    const { extensionPath } = vscode.extensions.getExtension('winnow.winnow-text')!;
    const command = [join(extensionPath, 'dist/cli.js'), 'clean', path, '--front-matter', '--tidy'];
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    const { stdout: note } = await promisify(execFile)(process.execPath, command, { env });
    assert.match(note, /\n---\n\n# The café below the lighthouse\n\n(?!By Ada)/);
    await execute('winnow.openAsCleanMarkdown', vscode.Uri.file(path));
    rmSync(path);
    const editor = vscode.window.activeTextEditor!;
    await eventually(() => assert.ok(flagged(editor).includes('By Ada Marsh')));
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), note);

    await undo(editor);
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
    await applyFix(editor, NEWSLETTER, /^Strip this$/);
    await eventually(() => assert.ok(flagged(editor).includes('By Ada Marsh')));
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), note);
  });

  it('is clipped from its address, or says why not', async () => {
    await configure('http.noProxy', ['127.0.0.1']);
    const site = await serve(({ url }, response) =>
      response.writeHead(url === '/a' ? 200 : 404, { 'content-type': 'text/html' }).end(BODY),
    );
    try {
      await execute('winnow.clipWebPage', `${site.url}/a`);
      await execute('winnow.stripAll');
      assert.equal(
        vscode.window.activeTextEditor!.document.getText(),
        `---\n${TITLE}url: "${site.url}/a"\nsite: "127.0.0.1"\n---\n\n${MARKDOWN}\n`,
      );
      await execute('winnow.clipWebPage', `${site.url}/b`);
      assert.match(dialogs.messages.join(), /status 404/);
    } finally {
      site.close();
    }
  });

  it('opens from MHTML or PDF, and with no front matter if that is turned off', async () => {
    await configure('winnow.frontMatter', false);
    for (const [name, bytes, text] of [
      ['a.mhtml', Buffer.from(makeMhtml('<p>Café.</p>', 'https://a.example/')), 'Café.\n'],
      ['a.pdf', makePdf([[['Locks.', 50, 200]]]), 'Locks.\n\f'],
    ] as const) {
      const uri = vscode.Uri.file(inWorkspace(name));
      await vscode.workspace.fs.writeFile(uri, bytes);
      await execute('winnow.openAsCleanMarkdown', uri);
      await vscode.workspace.fs.delete(uri);
      assert.equal(vscode.window.activeTextEditor!.document.getText(), text);
    }
  });

  for (const [extension, remedy] of Object.entries({
    html: /Clean Markdown/,
    eml: /winnow clean/,
  })) {
    it(`never strips a .${extension} file as it is shown`, async () => {
      const { document } = await openFile(BODY, extension);
      await execute('winnow.stripAll');
      assert.equal(document.getText(), BODY);
      assert.match(dialogs.messages.join(), remedy);
    });
  }
});

describe('the paste menu', () => {
  const PLAIN = 'The same,\nas plain text.';

  /** Copies as a browser does, and pastes with the keyboard. */
  async function pasteHtml(notes: string): Promise<vscode.TextEditor> {
    const editor = await openFile(`${notes}HERE\n`, 'md');
    select(editor, 'HERE');
    const page = await editorWindow();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.evaluate((flavours) => navigator.clipboard.write([new ClipboardItem(flavours)]), {
      'text/html': BODY,
      'text/plain': PLAIN,
    });
    await execute('workbench.action.focusActiveEditorGroup');
    await (await editorKeyboard()).press('ControlOrMeta+V');
    return editor;
  }

  it('leaves an ordinary paste alone', async () => {
    const { document } = await pasteHtml('- My notes.\n\n    ');
    await eventually(() => assert.ok(document.getText().includes('plain text')));
    assert.equal(document.getText(), `- My notes.\n\n    ${PLAIN}\n`);
    assert.equal(await (await editorWindow()).locator('.post-edit-widget').count(), 0);
  });

  it('leaves a copied image to the editor, which saves it', async () => {
    const { document } = await openFile('', 'md');
    const page = await editorWindow();
    await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(4, 4);
      canvas.getContext('2d');
      const flavours = {
        'image/png': await canvas.convertToBlob(),
        'text/html': '<img src="https://example.com/lamp.png" alt="The lamp">',
      };
      await navigator.clipboard.write([new ClipboardItem(flavours)]);
    });
    await execute('workbench.action.focusActiveEditorGroup');
    await (await editorKeyboard()).press('ControlOrMeta+V');
    await eventually(() => assert.match(document.getText(), /\]\(image\.png\)/));
    await eventually(() => rmSync(inWorkspace('image.png')));
  });

  it('pastes the HTML without its noise for a user who prefers that', async () => {
    await configure('editor.pasteAs.preferences', ['winnow']);
    const editor = await pasteHtml('My notes.\n\n');
    const { document } = editor;
    await eventually(() => assert.equal(document.getText(), `My notes.\n\n${MARKDOWN}\n`));
    await undo(editor);
    assert.ok(document.getText().includes(`${MARKDOWN}\n\nShare on Facebook`));
  });
});

describe('subtitles in the editor', () => {
  it('strips a cue whole, and leaves the timings', async () => {
    const speech = '1\n00:00:01,000 --> 00:00:04,000\nWe lit the lamp at dusk.\n';
    const credit = '2\n00:00:09,000 --> 00:00:12,000\nSubtitles by the Amara.org community\n';
    const editor = await openFlagged(`${speech}\n${credit}`, 'srt');
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText().trimEnd(), speech.trimEnd());
  });
});

describe('tidying in the editor', () => {
  const TRACKER = '?utm_source=feed';
  const tidy = MARKDOWN.replace('lighthouse', 'lighthouse\u200b');
  const cluttered = tidy.replace('/logs', `/logs${TRACKER}`);

  it('is offered by the light bulb while it is off, for a line or for all', async () => {
    const editor = await openFile(cluttered, 'md');
    await applyFix(editor, TRACKER, /Tidy this line/);
    assert.equal(editor.document.getText(), tidy);
    await applyFix(editor, 'café', /Tidy the whole/);
    assert.equal(editor.document.getText(), MARKDOWN);
    await execute('winnow.scan');
    assert.deepEqual([flagged(editor), await fixesAt(editor, 'café')], [[], []]);
  });

  it('marks clutter once it is on, and strips it with the rest', async () => {
    const editor = await openFlagged(`${cluttered}\n\n${FOOTER}`, 'md');
    assert.ok(!flagged(editor).includes(TRACKER));
    await configure('winnow.tidy', true);
    await eventually(() => assert.deepEqual(flagged(editor).slice(0, 2), ['\u200b', TRACKER]));
    assert.doesNotMatch(await hoverAt(editor, TRACKER), /RMD/);
    await applyFix(editor, TRACKER, /Strip this$/);
    assert.equal(editor.document.getText(), `${tidy}\n\n${FOOTER}`);
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), MARKDOWN);
  });

  it("tidies a dataset's field alone", async () => {
    await configure('winnow.tidy', true);
    const row = (text) => `${JSON.stringify({ url: `https://example.com/${TRACKER}`, text })}\n`;
    const editor = await openFlagged(row(cluttered), 'jsonl');
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText(), row(MARKDOWN));
  });
});
