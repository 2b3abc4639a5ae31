import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import * as vscode from 'vscode';
import { logFailure } from '../log';
import { lengthOf } from '../ranges';

export type ScanListener = (document: vscode.TextDocument) => unknown;

/** In milliseconds. The delay grows with the document's length. */
const [MIN_DELAY, MAX_DELAY] = [10, 100];
const CHARACTERS_PER_MILLISECOND = 6000;

/**
 * Tells listeners that a document's scan changed, without stalling the extension host: changes are
 * debounced, and each listener runs in its own turn of the event loop.
 */
export class ChangeFeed implements vscode.Disposable {
  readonly #listeners = new Set<ScanListener>();
  readonly #waiting = new Map<vscode.TextDocument, { version: number; timer: NodeJS.Timeout }>();

  listen(listener: ScanListener): vscode.Disposable {
    this.#listeners.add(listener);
    return new vscode.Disposable(() => this.#listeners.delete(listener));
  }

  /** An edit restarts the delay. Progress and slider changes do not, so they still update live. */
  announce(document: vscode.TextDocument): void {
    const { version } = document;
    const waiting = this.#waiting.get(document);
    if (waiting?.version === version) return;
    clearTimeout(waiting?.timer);
    const delay = Math.min(MAX_DELAY, MIN_DELAY + lengthOf(document) / CHARACTERS_PER_MILLISECOND);
    const timer = setTimeout(() => void this.#deliver(document).catch(logFailure), delay);
    this.#waiting.set(document, { version, timer });
  }

  dispose(): void {
    this.#listeners.clear();
    for (const { timer } of this.#waiting.values()) clearTimeout(timer);
  }

  async #deliver(document: vscode.TextDocument): Promise<void> {
    const { version } = document;
    this.#waiting.delete(document);
    for (const listener of this.#listeners) {
      await yieldToEventLoop();
      if (document.version !== version) return this.announce(document);
      listener(document);
    }
  }
}
