import * as vscode from 'vscode';

export interface Task {
  signal: AbortSignal;
  report: (fraction: number, note?: string) => void;
}

/** Shows a notification with a bar and a Cancel button while `work` runs. */
export async function runWithProgress<T>(
  title: string,
  work: (task: Task) => Promise<T>,
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    let shown = 0;
    return work({
      signal: controller.signal,
      report(fraction, note = '') {
        const percent = Math.floor(100 * fraction);
        if (percent <= shown) return;
        progress.report({ increment: percent - shown, message: `${percent}% ${note}`.trim() });
        shown = percent;
      },
    });
  });
}
