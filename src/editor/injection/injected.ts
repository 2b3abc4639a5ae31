import type * as vscode from 'vscode';
import type { Noisy } from '../../research/injection/inject';
import type { NoiseKind } from '../../research/injection/noisePools';

export interface Injected extends Pick<Noisy, 'text' | 'spans'> {
  kind: NoiseKind;
}

/** The noisy copies that are open. Their spans hold only while the text is as it was made. */
export const injectedDocuments = new WeakMap<vscode.TextDocument, Injected>();
