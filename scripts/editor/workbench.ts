import { setTimeout as sleep } from 'node:timers/promises';
import type { FrameLocator, Page } from 'playwright-core';

const WAIT_MILLISECONDS = 60_000;

export async function runFromPalette(page: Page, title: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
}

/** Waits for the visible webview that runs `dist/webview/<name>.js`. */
export async function webviewOf(page: Page, name: string): Promise<FrameLocator> {
  for (const deadline = Date.now() + WAIT_MILLISECONDS; Date.now() < deadline; await sleep(100)) {
    const ids = await page
      .locator('iframe.webview:visible')
      .evaluateAll((frames) => frames.map((frame: { name: string }) => frame.name));
    for (const id of ids) {
      const content = page.frameLocator(`iframe[name="${id}"]`).frameLocator('#active-frame');
      const script = content.locator(`script[src$="/${name}.js"]`);
      // The count fails if the webview closes meanwhile.
      if (await script.count().catch(() => 0)) return content;
    }
  }
  throw new Error(`No webview shows ${name}.`);
}
