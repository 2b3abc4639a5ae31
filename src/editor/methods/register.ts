import * as vscode from 'vscode';
import { registerCommand } from '../commands';
import type { Services } from '../services';
import { compareMethods } from './compareMethods';
import { registerEncoderChoice } from './encoderChoice';
import { makeProfile } from './makeProfile';
import { pickTexts, textsAt } from './pickTexts';

export function registerMethods(services: Services): vscode.Disposable {
  const { engine } = services;
  /** The Explorer names what was clicked and what is selected; the palette names nothing. */
  const fitFrom = (kind: 'folder' | 'files') => async (clicked?: unknown, selected?: unknown) => {
    const uris = [Array.isArray(selected) ? selected : clicked]
      .flat()
      .filter((uri) => uri instanceof vscode.Uri);
    const clean = await (uris.length > 0
      ? textsAt(uris)
      : pickTexts(kind, 'Choose the Clean Text'));
    if (clean) await makeProfile(engine, clean);
  };
  return vscode.Disposable.from(
    registerCommand('winnow.compareMethods', () => compareMethods(engine)),
    registerCommand('winnow.fitProfile', fitFrom('folder')),
    registerCommand('winnow.fitProfileFromFiles', fitFrom('files')),
    registerEncoderChoice(services),
  );
}
