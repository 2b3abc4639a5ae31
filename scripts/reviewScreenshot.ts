import { copyFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { range } from 'es-toolkit';
import { withBrowser, workbenchUrl } from './editor/browser';
import { withCodeServer } from './editor/codeServer';
import { withSession } from './editor/session';
import { runFromPalette, webviewOf } from './editor/workbench';
import { runScript } from './runScript';

const DRAWS = 12;

runScript(() =>
  withSession({ 'workbench.colorTheme': 'Dark Modern' }, async (session) => {
    const openFile = join(session.workspace, 'scraped.jsonl');
    await copyFile('samples/scraped.jsonl', openFile);
    await withCodeServer(session, {}, (host) =>
      withBrowser(session, [], async (page) => {
        const paths = { openFile, extensionDevelopmentPath: resolve('.') };
        await page.goto(workbenchUrl(host, session, paths));
        await page.locator('.statusbar-item', { hasText: 'findings' }).waitFor();
        await runFromPalette(page, 'View: Toggle Primary Side Bar Visibility');
        await runFromPalette(page, 'Winnow: Review Dataset');
        const panel = await webviewOf(page, 'review');
        await panel.locator('.cursor').waitFor();
        const keys = ['3', ...range(DRAWS).map(() => 'a'), '1'];
        for (const key of keys) await page.keyboard.press(key);
        await panel.locator('.filters').waitFor();
        await panel.getByText(/95% interval/).waitFor();
        await page.locator('.part.editor').screenshot({ path: resolve('media/review.png') });
      }),
    );
  }),
);
