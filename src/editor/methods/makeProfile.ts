import { isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import {
  describeFit,
  fitProfileFile,
  nameProfile,
  refuseUnfitTarget,
} from '../../engine/fitProfileFile';
import { encoderRequest } from '../../runtime/encoder/encoderFiles';
import type { SourceText } from '../../scoring/fitting/excerpts';
import type { FitSummary } from '../../scoring/fitting/fitProfile';
import { sampleStream } from '../../scoring/fitting/textSample';
import { showFailure } from '../commands';
import type { Engine } from '../engine';
import { log } from '../log';
import { projectSettings } from '../project';
import { readSettings, settingsBase, writeSetting } from '../settings';
import { chooseBackground } from './chooseBackground';
import { obtainModel } from './obtainModel';
import { runWithProgress } from './progress';

export interface TextSource {
  name: string;
  /** Where the dialogs open. */
  folder: vscode.Uri;
  read(signal: AbortSignal): Iterable<SourceText> | AsyncIterable<SourceText>;
}

/** Asks for a background and a file, fits a profile on the clean text, and offers to use it. */
export async function makeProfile(engine: Engine, clean: TextSource): Promise<void> {
  const { encoder } = readSettings();
  const chosen = await chooseBackground(clean.folder, encoder !== '');
  if (!chosen) return;
  const target = await vscode.window.showSaveDialog({
    title: 'Save the Profile',
    defaultUri: vscode.Uri.joinPath(clean.folder, `${clean.name}.profile.json`),
    filters: { 'Winnow profile': ['json'] },
  });
  if (!target) return;
  const path = target.fsPath;
  await refuseUnfitTarget(path);
  const options = {
    ...engine.options,
    encoder: encoder ? await obtainModel(encoderRequest(encoder)) : undefined,
    onLog: (line: string) => log.info(line),
  };

  const summary = await runWithProgress('Fitting a profile', async ({ signal, report }) => {
    const sample = (source: TextSource): Promise<SourceText[]> =>
      sampleStream(source.read(signal), undefined, signal);
    const { background } = chosen;
    const request = {
      name: nameProfile(path),
      clean: await sample(clean),
      background:
        typeof background === 'object'
          ? { name: background.name, documents: await sample(background) }
          : background,
    };
    return fitProfileFile(path, request, options, { signal, onProgress: report });
  });
  // The command is over, whether or not the offer is ever answered.
  void showFailure(() => offerProfile(engine, path, summary));
}

async function offerProfile(engine: Engine, path: string, summary: FitSummary): Promise<void> {
  const message = ['The profile is saved.', describeFit(summary), ...summary.notices].join(' ');
  if (engine.options.profile === path) {
    engine.restart();
    return void vscode.window.showInformationMessage(message);
  }
  if (!(await vscode.window.showInformationMessage(message, 'Use It'))) return;
  const { isTrusted, workspaceFolders } = vscode.workspace;
  const inside = relative(settingsBase(), path);
  const isShared =
    isTrusted && workspaceFolders && !inside.startsWith(`..${sep}`) && !isAbsolute(inside);
  if (!isShared || projectSettings().profile) return writeSetting('profile', path);
  // A relative path in the workspace's settings serves everyone who checks the profile out.
  await vscode.workspace
    .getConfiguration('winnow')
    .update('profile', inside.replaceAll(sep, '/'), vscode.ConfigurationTarget.Workspace);
}
