import { setTimeout as sleep } from 'node:timers/promises';
import type { FrameLocator, Page } from 'playwright-core';

const WAIT_MILLISECONDS = 60_000;

/** Repeats an assertion until it holds. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + WAIT_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export async function runFromPalette(page: Page, title: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
}

/** Waits for the visible webview that runs `dist/webview/<name>.js`. */
export function webviewOf(page: Page, name: string): Promise<FrameLocator> {
  return eventually(async () => {
    const ids = await page
      .locator('iframe.webview:visible')
      .evaluateAll((frames) => frames.map((frame: { name: string }) => frame.name));
    for (const id of ids) {
      const content = page.frameLocator(`iframe[name="${id}"]`).frameLocator('#active-frame');
      if (await content.locator(`script[src$="/${name}.js"]`).count()) return content;
    }
    throw new Error(`No webview shows ${name}.`);
  });
}
