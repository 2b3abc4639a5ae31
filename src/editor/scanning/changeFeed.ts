import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import * as vscode from 'vscode';
import { lengthOf } from '../documents';
import { logFailure } from '../log';

type Listener = (document: vscode.TextDocument) => unknown;

const MIN_DELAY = 20;
const MAX_DELAY = 250;
const CHARACTERS_PER_MILLISECOND = 4000;

/**
 * Tells listeners that a document's scan changed, without stalling the extension host: changes are
 * gathered (for longer in a longer document), and each listener has its own turn of the event loop.
 */
export class ChangeFeed implements vscode.Disposable {
  readonly #listeners = new Set<Listener>();
  readonly #waiting = new Map<vscode.TextDocument, { version: number; timer: NodeJS.Timeout }>();

  listen(listener: Listener): vscode.Disposable {
    this.#listeners.add(listener);
    return new vscode.Disposable(() => this.#listeners.delete(listener));
  }

  /** An edit starts the wait again. Progress and the slider do not, so they show as they move. */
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
