import axe from 'axe-core';
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  chromium,
  type FrameLocator,
  type Keyboard,
  type Locator,
  type Page,
} from 'playwright-core';
import * as vscode from 'vscode';
import { webviewOf } from '../../scripts/editor/workbench';
import { configure, eventually, execute, inWorkspace, winnow } from './editor';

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

/** VS Code hands a webview the focus after a delay, and keys that come before it go elsewhere. */
export async function focusedWebview(name: string): Promise<FrameLocator> {
  const frame = await webview(name);
  await eventually(async () => assert.ok(await hasFocus(frame), `The ${name} has no focus.`));
  return frame;
}

function hasFocus(frame: FrameLocator): Promise<boolean> {
  return frame.locator('body').evaluate(() => document.hasFocus());
}

/** Gives the keyboard, once the keys that it presses will reach the active text editor. */
export async function editorKeyboard(): Promise<Keyboard> {
  const page = await editorWindow();
  await page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
  return page.keyboard;
}

/** Opens the panel, and waits until it shows a finished scan of the active document. */
export async function openPanel(): Promise<FrameLocator> {
  const name = basename(vscode.window.activeTextEditor!.document.fileName);
  // VS Code drops a webview's delayed focus if an editor that is still opening takes it meanwhile.
  const panel = await eventually(async () => {
    await execute('winnow.panel.focus');
    const frame = await webview('panel');
    await sleep(150);
    assert.ok(await hasFocus(frame), 'The panel has no focus.');
    return frame;
  });
  await panel.locator('header:has(.activity[hidden]) .name', { hasText: name }).waitFor();
  return panel;
}

/** Expands the block of the panel whose excerpt has `text`, and returns the row of that finding. */
export async function findingRow(panel: FrameLocator, text: string): Promise<Locator> {
  await panel.locator('li[aria-expanded=false]', { hasText: text }).click();
  return panel.locator('li[aria-level="2"]', { hasText: text });
}

export async function review(name: string): Promise<FrameLocator> {
  await winnow();
  await execute('winnow.reviewDataset', vscode.Uri.file(inWorkspace(name)));
  return focusedWebview('review');
}

/** The texts in a webview that axe-core finds too faint, in each kind of theme. */
export async function faintTexts(page: FrameLocator): Promise<string[]> {
  const themes = {
    light: 'Default Light Modern',
    dark: 'Default Dark Modern',
    'high-contrast': 'Default High Contrast',
    'high-contrast-light': 'Default High Contrast Light',
  };
  const faults: string[] = [];
  const body = page.locator('body');
  await body.evaluate((_, script) => void (0, eval)(script), axe.source);
  for (const [kind, theme] of Object.entries(themes)) {
    await configure('workbench.colorTheme', theme);
    await page.locator(`body.vscode-${kind}`).waitFor();
    const { violations, passes } = await body.evaluate((element) =>
      (globalThis as unknown as { axe: typeof axe }).axe.run(element, {
        runOnly: ['color-contrast'],
      }),
    );
    assert.ok(passes.length > 0);
    faults.push(
      ...violations.flatMap(({ nodes }) =>
        nodes.map(({ html, any }) => `${kind} ${html} ${any[0].message}`),
      ),
    );
  }
  return [...new Set(faults)];
}
