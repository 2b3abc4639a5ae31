import type * as vscode from 'vscode';
import type { Engine } from './engine';
import type { KeptSentences } from './keptSentences';
import type { Scans } from './scanning/scans';
import type { TypedLines } from './scanning/typedLines';
import type { EditorVerdicts } from './verdicts';

/** The objects that the extension creates once and passes to its features. */
export interface Services {
  context: vscode.ExtensionContext;
  engine: Engine;
  kept: KeptSentences;
  scans: Scans;
  typed: TypedLines;
  verdicts: EditorVerdicts;
}
