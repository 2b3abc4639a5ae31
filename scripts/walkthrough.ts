// Does a writer's work, and some of a researcher's, in a fresh editor with the installed VSIX.
// Saves a picture of each step.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { globSync } from 'tinyglobby';
import { messageOf } from '../src/base/errors';
import { withBrowser, workbenchUrl } from './editor/browser';
import { installExtension, withCodeServer } from './editor/codeServer';
import { withSession } from './editor/session';
import { eventually, runFromPalette, webviewOf } from './editor/workbench';
import { packageVsix } from './package/vsix';
import { runScript } from './runScript';

const PICTURES = 'out/walkthrough';
const SETTINGS = { 'editor.codeActionsOnSave': { 'source.winnow': 'explicit' } };
const PAGE = readFileSync('samples/article.md', 'utf8');
const DRAFT = `Notes for Saturday

I want to write about the mill before the autumn. My aunt remembers it as a ruin.

To do
Call Sam
Buy stamps
Email the editor
Sign up for the tour
Read more

Ask about photos.

`;
const FOOTER = PAGE.slice(PAGE.indexOf('Related articles'));
/** Any model flags it, so it stays only because it was typed. */
const OWN_LINE = 'Follow us on Twitter';
const KEPT = 'Share on Facebook';

class Writer {
  constructor(
    readonly page: Page,
    private readonly folder: string,
    private readonly userData: string,
  ) {}

  read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  async open(name: string): Promise<void> {
    await this.page.locator('.explorer-folders-view').getByText(name).dblclick();
    await this.page.locator('.tab.active', { hasText: name }).waitFor();
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async copy(text: string): Promise<void> {
    await this.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent('load');
    await runFromPalette(this.page, 'Developer: Reload Window');
    await loaded;
  }

  /** A reload loses an untitled document until VS Code has written its backup. */
  async backedUp(): Promise<void> {
    const backups = '**/Backups/*/untitled/*';
    await eventually(() => assert.notDeepEqual(globSync(backups, { cwd: this.userData }), []));
  }

  /** Waits for a finished scan whose summary in the status bar matches. */
  async scanned(summary = /finding|No noise/): Promise<string> {
    const item = this.page.locator('.statusbar-item[id$="winnow.status"]:has(.codicon-filter)');
    return item.filter({ hasText: summary }).innerText();
  }

  async save(name: string, check: (text: string) => void): Promise<void> {
    await this.press('Control+s');
    await eventually(() => check(this.read(name)));
    await this.page.locator('.tab.active:not(.dirty)').waitFor();
  }

  /** VS Code runs no code action on a save in the first moments after it starts. */
  async saveUntil(sign: Locator): Promise<void> {
    await eventually(async () => {
      await this.press('Control+s');
      await sign.waitFor({ timeout: 3000 });
    });
  }

  notification(text: string): Locator {
    return this.page.locator('.notification-toast', { hasText: text }).last();
  }
}

function expectDraftAndArticle(text: string): void {
  assert.ok(text.startsWith(DRAFT), `The draft has changed:\n${text.slice(0, DRAFT.length)}`);
  assert.match(text, /After ninety years[^]*oily germ in\./);
  assert.doesNotMatch(text, /Privacy policy/);
}

/** In order: each goes on from the one before. */
const STEPS: Record<string, (writer: Writer) => Promise<void>> = {
  async 'paste a page below a draft'(writer) {
    await writer.open('draft.md');
    await writer.scanned();
    await writer.page.keyboard.type(DRAFT);
    await writer.copy(PAGE);
    await runFromPalette(writer.page, 'Winnow: Paste Without Noise');
    await writer.notification('Pasted without').waitFor();
    await writer.save('draft.md', expectDraftAndArticle);
  },
  async 'reload and see the draft unmarked'(writer) {
    await writer.reload();
    assert.match(await writer.scanned(), /No noise/);
  },
  async 'add a footer and a line of my own, reload and save'(writer) {
    await writer.open('draft.md');
    await writer.copy(`\n${FOOTER}`);
    await writer.press('Control+End', 'Control+v');
    await writer.scanned(/\d+ findings/);
    await writer.page.keyboard.type(`\n${OWN_LINE}\n`);
    await runFromPalette(writer.page, 'File: Save without Formatting');
    await eventually(() => assert.ok(writer.read('draft.md').includes(OWN_LINE)));
    await writer.reload();
    await writer.scanned(/\d+ findings/);
    await writer.saveUntil(writer.notification('on saving'));
    await eventually(() => expectDraftAndArticle(writer.read('draft.md')));
    assert.ok(writer.read('draft.md').includes(OWN_LINE), 'A typed line was stripped.');
  },
  async 'see all that the save stripped'(writer) {
    await writer.notification('on saving').getByRole('button', { name: 'Show All' }).click();
    await writer.page.locator('.monaco-diff-editor .line-delete').first().waitFor();
  },
  async 'undo it, reload and save again'(writer) {
    await writer.notification('on saving').getByRole('button', { name: 'Undo' }).click();
    await eventually(() => assert.ok(writer.read('draft.md').includes(FOOTER)));
    await runFromPalette(writer.page, 'View: Close All Editors');
    await writer.reload();
    await writer.open('draft.md');
    await writer.scanned(/\d+ findings/);
    await writer.saveUntil(writer.page.locator('.statusbar', { hasText: 'without stripping' }));
    assert.ok(writer.read('draft.md').includes(FOOTER));
  },
  async 'save a draft that was typed in another program'(writer) {
    await writer.open('elsewhere.md');
    await writer.page.locator('.codelens-decoration', { hasText: 'Menu' }).first().waitFor();
    await writer.scanned(/\d+ findings/);
    await writer.saveUntil(writer.notification('from elsewhere.md'));
    await eventually(() => expectDraftAndArticle(writer.read('elsewhere.md')));
  },
  async 'fold a page, and ask why a line is noise'(writer) {
    const { page } = writer;
    await writer.open('article.md');
    await runFromPalette(page, 'Notifications: Clear All Notifications');
    await runFromPalette(page, 'Winnow: Fold All Noise');
    await page.locator('.inline-folded').first().waitFor();
    await runFromPalette(page, 'Winnow: Go to the Article');
    await page.locator('.view-line').getByText(KEPT).hover();
    await page.locator('.monaco-hover', { hasText: 'can disagree with RMD' }).waitFor();
  },
  async 'keep, strip and undo in the panel'(writer) {
    await runFromPalette(writer.page, 'Winnow: Focus on Noise View');
    const panel = await webviewOf(writer.page, 'panel');
    const rows = panel.locator('li[aria-level="1"]');
    await rows.filter({ hasText: KEPT }).click();
    const before = await rows.count();
    const expectRows = (total: number): Promise<void> =>
      eventually(async () => assert.equal(await rows.count(), total));
    await writer.press('k', 'Delete');
    await expectRows(before - 2);
    await writer.press('Control+z', 'Control+z');
    await expectRows(before);
    await rows.filter({ hasText: KEPT }).getByRole('button', { name: 'Keep' }).click();
    await expectRows(before - 1);
  },
  async 'reload and strip all but what I kept'(writer) {
    await writer.reload();
    await writer.scanned(/\d+ findings/);
    await runFromPalette(writer.page, 'Winnow: Strip All Noise');
    await writer.scanned(/No noise/);
    await writer.save('article.md', (text) => assert.doesNotMatch(text, /Privacy policy/));
    assert.ok(writer.read('article.md').includes(KEPT));
  },
  async 'inject noise, and reload with the copy unsaved'(writer) {
    const { page } = writer;
    await runFromPalette(page, 'Winnow: Inject Noise');
    await page.locator('.quick-input-list').getByText('Web addresses').click();
    for (const prompt of ['The share of tokens', 'The seed']) {
      await page.locator('.quick-input-message', { hasText: prompt }).waitFor();
      await writer.press('Enter');
    }
    await page.locator('.quick-input-list').getByText('The built-in pool').click();
    const figures = async (): Promise<string> => {
      const panel = await webviewOf(page, 'panel');
      return panel.locator('.injection dl').innerText();
    };
    const before = await figures();
    await writer.backedUp();
    await writer.reload();
    await writer.scanned();
    await runFromPalette(page, 'Winnow: Focus on Noise View');
    assert.equal(await figures(), before);
  },
};

/** A step that fails is reported, and the rest still run. */
async function runSteps(writer: Writer): Promise<void> {
  for (const [index, [name, step]] of Object.entries(STEPS).entries()) {
    const outcome = await step(writer).then(
      () => 'passed',
      (error: unknown) => {
        process.exitCode = 1;
        return `FAILED. ${messageOf(error)}`;
      },
    );
    const path = join(PICTURES, `${index + 1}.png`);
    await writer.page.screenshot({ path, animations: 'disabled' });
    console.log(`${path}, ${name}: ${outcome}`);
  }
}

runScript(() =>
  withSession(SETTINGS, async (session) => {
    const files = { 'draft.md': '', 'article.md': PAGE, 'elsewhere.md': DRAFT + PAGE };
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(session.workspace, name), text);
    rmSync(PICTURES, { recursive: true, force: true });
    mkdirSync(PICTURES, { recursive: true });
    installExtension(session, process.argv.at(2) ?? (await packageVsix(session.root)));
    await withCodeServer(session, {}, (host) =>
      withBrowser(session, [], async (page) => {
        page.setDefaultTimeout(60_000);
        page.on('dialog', (dialog) => void dialog.accept());
        await page.goto(workbenchUrl(host, session, {}));
        await runSteps(new Writer(page, session.workspace, session.userData));
      }),
    );
  }),
);
