import { copyFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { withBrowser, workbenchUrl } from './editor/browser';
import { installExtension, withCodeServer } from './editor/codeServer';
import { withSession } from './editor/session';
import { runFromPalette, webviewOf } from './editor/workbench';
import { packageVsix } from './package/vsix';
import { runScript } from './runScript';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.stickyScroll.enabled': false,
  'winnow.diagnostics': false,
  'workbench.colorTheme': 'Dark Modern',
};

runScript(() =>
  withSession(SETTINGS, async (session) => {
    const openFile = join(session.workspace, 'article.md');
    await copyFile('samples/article.md', openFile);
    installExtension(session, await packageVsix(session.root));
    await withCodeServer(session, {}, (host) =>
      withBrowser(session, [], async (page) => {
        await page.goto(workbenchUrl(host, session, { openFile }));
        await page.locator('.statusbar-item', { hasText: 'findings' }).waitFor();
        await runFromPalette(page, 'Winnow: Focus on Noise View');
        await (await webviewOf(page, 'panel')).locator('li').first().waitFor();
        await page
          .locator('.view-line', { hasText: 'Subscribe' })
          .hover({ position: { x: 120, y: 8 } });
        await page.locator('.monaco-hover', { hasText: 'Looks like noise' }).waitFor();
        await page.screenshot({ path: resolve('media/screenshot.png'), animations: 'disabled' });
      }),
    );
  }),
);
