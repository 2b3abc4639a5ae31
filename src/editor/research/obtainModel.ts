import * as vscode from 'vscode';
import {
  describeDownload,
  downloadModel,
  locateModel,
  type ModelRequest,
} from '../../runtime/hub/obtainModel';
import { answerTo, runWithProgress } from '../commands';
import { proxySettings, settingsBase } from '../settings';

interface ModelDownload {
  folder: Promise<string>;
  controller: AbortController;
}

/** Downloads in progress. */
const downloads = new Map<string, ModelDownload>();

/**
 * Returns the model's folder, asking before a download. Declining or cancelling throws an
 * `AbortError`. Set `modal` to false if no command of the user's caused the question. Callers share
 * one download, and any caller's `signal` stops it.
 */
export async function obtainModel(
  request: ModelRequest,
  { modal = true, signal }: { modal?: boolean; signal?: AbortSignal } = {},
): Promise<string> {
  const key = `${request.role} ${request.model}`;
  signal?.addEventListener('abort', () => downloads.get(key)?.controller.abort());
  const folder = await locateModel({ base: settingsBase(), ...request });
  if (folder) return folder;
  signal?.throwIfAborted();
  if (downloads.get(key)?.controller.signal.aborted ?? true) {
    const { question, detail } = describeDownload(request);
    await answerTo(
      vscode.window.showInformationMessage(
        modal ? question : `${question} ${detail}`,
        { modal, detail },
        'Download',
      ),
    );
  }
  // A download that is still stopping holds the partial file that the next one resumes.
  const earlier = downloads.get(key);
  if (earlier?.controller.signal.aborted) await Promise.allSettled([earlier.folder]);
  signal?.throwIfAborted();
  return downloads.get(key)?.folder ?? startDownload(key, request);
}

function startDownload(key: string, request: ModelRequest): Promise<string> {
  const controller = new AbortController();
  const folder = runWithProgress(
    `Downloading ${request.model}`,
    ({ signal, onProgress }) =>
      downloadModel(request, {
        signal,
        ...proxySettings(),
        onWait: (seconds) => onProgress(0, `The hub asks for a wait of ${seconds} seconds.`),
        onProgress: (bytes, total) => onProgress(bytes / total, `of ${Math.ceil(total / 1e6)} MB`),
      }),
    controller,
  ).finally(() => downloads.delete(key));
  downloads.set(key, { folder, controller });
  return folder;
}
