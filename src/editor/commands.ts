import * as vscode from 'vscode';
import type { Observer } from '../base/progress';
import { count, percent } from '../base/wording';
import { isUnsupportedLanguage, type Report } from '../scoring/findings';
import { isCancellation, logFailure } from './log';

/** Shorter waits show no notification, which would only flash. */
const QUIET_MILLISECONDS = 400;

interface ProgressBar extends Required<Observer> {
  onProgress: (fraction: number, note?: string) => void;
}

/** Registers a command whose failure is shown as one message and whose cancellation is silent. */
export function registerCommand<Args extends unknown[]>(
  id: string,
  run: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, (...args: Args) => showFailure(() => run(...args)));
}

export async function showFailure(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) void vscode.window.showErrorMessage(logFailure(error));
  }
}

/** Waits for the user's answer to a dialog. Backing out of it cancels the command. */
export async function answerTo<T>(dialog: Thenable<T | undefined> | T | undefined): Promise<T> {
  const answer = await dialog;
  if (answer === undefined) throw new DOMException('The user backed out.', 'AbortError');
  return answer;
}

/** A quick pick would otherwise draw "$(name)" as an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

/** Shows a message in the status bar for a few seconds. */
export function showBriefly(message: string): void {
  vscode.window.setStatusBarMessage(`Winnow: ${message}`, 6000);
}

export function tellFindings(report: Report): void {
  const { findings, noiseFraction } = report;
  if (findings.length === 0) return tellNothingFound(report);
  showBriefly(`${count(findings.length, 'finding')}, ${percent(noiseFraction)} noise.`);
}

export function tellNothingFound({ notices }: Report, place = 'this document'): void {
  const verdict = isUnsupportedLanguage({ notices }) ? 'judged nothing' : 'found no noise';
  const messages = [`Winnow ${verdict} in ${place}.`, ...notices.map(({ message }) => message)];
  void vscode.window.showInformationMessage(messages.join(' '));
}

/** Shows a notification with a bar and a Cancel button while `work` runs. */
export async function runWithProgress<T>(
  title: string,
  work: (bar: ProgressBar) => Promise<T>,
  controller = new AbortController(),
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    token.onCancellationRequested(() => controller.abort());
    let shown = 0;
    return work({
      signal: controller.signal,
      onProgress(fraction, note = '') {
        const percent = Math.floor(100 * fraction);
        if (percent <= shown) return;
        progress.report({ increment: percent - shown, message: `${percent}% ${note}`.trim() });
        shown = percent;
      },
    });
  });
}

/** For work that is usually quick: the notification appears only if it takes a while. */
export async function runQuietly<T>(
  title: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const result = work(controller.signal);
  const timer = setTimeout(
    () => void runWithProgress(title, () => Promise.allSettled([result]), controller),
    QUIET_MILLISECONDS,
  );
  return result.finally(() => clearTimeout(timer));
}
