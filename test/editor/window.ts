import { chromium, type FrameLocator, type Locator, type Page } from 'playwright-core';
import { webviewOf } from '../../scripts/editor/workbench';
import { execute } from './editor';

let connection: Promise<Page> | undefined;

/** The editor's own window, for what the extension API cannot see. */
export function editorWindow(): Promise<Page> {
  return (connection ??= chromium
    .connectOverCDP(`http://127.0.0.1:${process.env.WINNOW_DEBUGGING_PORT}`)
    .then((browser) => {
      const [context] = browser.contexts();
      context.setDefaultTimeout(60_000);
      return context.pages()[0];
    }));
}

export async function decorations(): Promise<Locator> {
  return (await editorWindow()).locator('.view-overlays [class*="TextEditorDecorationType"]');
}

export async function statusItem(text: string | RegExp): Promise<Locator> {
  return (await editorWindow()).locator('.statusbar-item[id*="winnow.status"]', { hasText: text });
}

/** The visible webview that runs `dist/webview/<name>.js`. */
export async function webview(name: string): Promise<FrameLocator> {
  return webviewOf(await editorWindow(), name);
}

export async function openPanel(): Promise<FrameLocator> {
  await execute('winnow.panel.focus');
  return webview('panel');
}
