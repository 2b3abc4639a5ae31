import * as vscode from 'vscode';
import { describeDownload, downloadModel, locateModel } from '../../runtime/hub/obtainModel';
import type { ModelRequest } from '../../runtime/hub/obtainModel';
import { settingsBase } from '../settings';
import { runWithProgress } from './progress';

/**
 * Gives the model's folder, asking before a download. A no or a cancellation is an `AbortError`.
 * A question that no command led to should not be `modal`.
 */
export async function obtainModel(request: ModelRequest, { modal = true } = {}): Promise<string> {
  const folder = await locateModel({ base: settingsBase(), ...request });
  if (folder) return folder;
  const { question, detail } = describeDownload(request);
  const answer = await vscode.window.showInformationMessage(
    modal ? question : `${question} ${detail}`,
    { modal, detail },
    'Download',
  );
  if (!answer) throw new DOMException('The download was declined.', 'AbortError');
  return runWithProgress(`Downloading ${request.model}`, ({ signal, report }) =>
    downloadModel(request, {
      signal,
      onProgress: (bytes, total) => report(bytes / total, `of ${Math.ceil(total / 1e6)} MB`),
    }),
  );
}
