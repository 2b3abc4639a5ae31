import type * as vscode from 'vscode';
import type { Engine } from './engine';
import type { KeptSentences } from './keptSentences';
import type { Scans } from './scans';

/** What the extension makes once and its groups of features share. */
export interface Services {
  context: vscode.ExtensionContext;
  engine: Engine;
  kept: KeptSentences;
  scans: Scans;
}
