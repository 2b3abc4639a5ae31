import { createInterface } from 'node:readline/promises';
import { UserError } from '../../base/errors';
import { printable } from '../../base/wording';
import type { Frontend } from '../../research/frontend';
import {
  describeDownload,
  downloadModel,
  locateModel,
  type ModelRequest,
} from '../../runtime/hub/obtainModel';
import { withProgressBar } from './progress';
import { printDiagnostic } from './terminal';

export function terminalFrontend(flags: { download?: boolean } = {}): Frontend {
  return {
    onNotice: printDiagnostic,
    withProgress: withProgressBar,
    obtainModel: (request) => obtainModel(request, flags),
  };
}

/** Gives the model's folder. A download needs `--download`, or a yes on a terminal. */
export async function obtainModel(
  request: ModelRequest,
  flags: { download?: boolean },
): Promise<string> {
  const folder = await locateModel(request);
  if (folder) return folder;
  if (!flags.download && !(await askConsent(request))) {
    throw new UserError(
      `The ${request.role} ${request.model} is neither a folder nor in the hub's cache. Add --download to download it.`,
    );
  }
  printDiagnostic(`Downloading ${request.model}.`);
  return withProgressBar('Downloading', (report) =>
    downloadModel(request, {
      onProgress: (bytes, total) => report(bytes / total, `of ${Math.ceil(total / 1e6)} MB`),
      onWait: (seconds) => printDiagnostic(`The hub asks for a wait of ${seconds} seconds.`),
    }),
  );
}

async function askConsent(request: ModelRequest): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { question, detail } = describeDownload(request);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject the question, and mean no.
  const answer = await terminal.question(printable(`${question} ${detail} [y/N] `)).catch(() => '');
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
