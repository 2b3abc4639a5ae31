import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { modelsFolderOf } from '../../engine/identity';
import { loadProfile } from '../../engine/loadProfile';
import { DEFAULT_PROFILE } from '../../engine/protocol';
import { encoderRequest } from '../../runtime/encoder/encoderFiles';
import { locateModel } from '../../runtime/hub/obtainModel';
import { activeDocument } from '../activeDocument';
import { registerCommand, showFailure } from '../commands';
import type { Engine } from '../engine';
import { useInProject } from '../project';
import type { Services } from '../services';
import { onDidChangeSettings, readSettings, settingsBase, writeSetting } from '../settings';
import { obtainModel } from './obtainModel';

const FIT = 'Fit a Profile…';
const USE_DEFAULT = 'Use the Default Profile';

/** An encoder is used only with a profile that was fitted with it, so the two are changed together. */
export function registerEncoderChoice({ context, engine, scans }: Services): vscode.Disposable {
  let wasChanged = false;
  /** Each engine is checked once, so that a dismissed prompt does not return. */
  let checked: Engine['client'] | undefined;
  const checkOnce = (uri?: vscode.Uri): void => {
    if (checked === engine.clientFor(uri)) return;
    checked = engine.clientFor(uri);
    void showFailure(() => offerWhatIsMissing(engine, uri));
  };
  return vscode.Disposable.from(
    onDidChangeSettings(['encoder'], () => (wasChanged = true)),
    // Check the new encoder after a scan, so that no prompt appears while its name is being typed.
    scans.watch((document) => {
      const state = scans.find(document)?.status.state;
      // An engine that cannot start has already said why.
      if (engine.status.state === 'failed') return;
      const { encoder, profile } = readSettings(document);
      const isDue = state === 'failed' ? profile : state === 'current' && wasChanged && encoder;
      if (isDue) checkOnce(document.uri);
    }),
    registerCommand('winnow.chooseEncoder', async () => {
      const typed = await vscode.window.showInputBox({
        title: 'Choose an Encoder',
        prompt: 'A hub id or a folder of an ONNX model. Leave it empty for the bundled encoder.',
        placeHolder: 'Xenova/all-MiniLM-L6-v2',
        value: readSettings().encoder,
      });
      if (typed === undefined) return;
      const [encoder, document] = [typed.trim(), activeDocument()];
      if (encoder) await obtainModel(encoderRequest(encoder));
      if (encoder === readSettings().encoder) engine.restart();
      else await switchEncoder(encoder, context.workspaceState, engine, document);
      if (encoder) checkOnce(document?.uri);
    }),
  );
}

/** Sets the encoder for this workspace, with the profile that was last used with it here. */
async function switchEncoder(
  encoder: string,
  state: vscode.Memento,
  engine: Engine,
  document?: vscode.TextDocument,
): Promise<void> {
  const keyOf = (name: string): string => `profile for encoder ${name}`;
  const { profile = '' } = engine.optionsFor(document?.uri);
  const models = modelsFolderOf(engine.optionsFor());
  const fitted = await loadProfile(models, profile || DEFAULT_PROFILE).catch(() => undefined);
  const owner = fitted?.encoderName ? readSettings().encoder : '';
  if (fitted && (owner || !fitted.encoderName)) await state.update(keyOf(owner), profile);

  const next = state.get<string>(keyOf(encoder)) ?? state.get<string>(keyOf(''), '');
  if (next !== profile) {
    // Prefer the project file: a user setting would also apply to projects without this encoder.
    const isShared = isAbsolute(next) && (await useInProject('profile', next, document?.uri));
    if (!isShared) await writeSetting('profile', next, document);
  }
  const { isTrusted, workspaceFolders } = vscode.workspace;
  if (!isTrusted || !workspaceFolders) return writeSetting('encoder', encoder);
  const configuration = vscode.workspace.getConfiguration('winnow');
  const isInherited = encoder === (configuration.inspect('encoder')?.globalValue ?? '');
  await configuration.update('encoder', isInherited ? undefined : encoder, false);
}

/** Offers the download that the encoder needs, or else a profile that goes with it. */
async function offerWhatIsMissing(engine: Engine, uri?: vscode.Uri): Promise<void> {
  const { encoder } = readSettings();
  const request = { ...encoderRequest(encoder), base: settingsBase() };
  if (encoder && !(await locateModel(request))) {
    await obtainModel(request, { modal: false });
    return engine.restart();
  }
  const { name, mismatch } = await engine.clientFor(uri).call('describeEncoder', undefined);
  if (!mismatch && (name !== undefined || !encoder)) return;
  const answer = mismatch
    ? await vscode.window.showWarningMessage(mismatch, USE_DEFAULT, FIT)
    : await vscode.window.showWarningMessage(
        `The encoder ${encoder} needs a profile that is fitted with it. Until then, the bundled encoder is used.`,
        FIT,
      );
  if (answer === FIT) await vscode.commands.executeCommand('winnow.fitProfile');
  if (answer === USE_DEFAULT) {
    const document = vscode.workspace.textDocuments.find((each) => each.uri === uri);
    await writeSetting('profile', '', document);
  }
}
