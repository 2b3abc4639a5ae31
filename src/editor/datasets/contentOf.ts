import type * as vscode from 'vscode';
import { type Content, PROSE } from '../content';
import { isJsonLines } from '../documents';
import { JsonLines } from './jsonLines';

export function contentOf(document: vscode.TextDocument): Content {
  return isJsonLines(document) ? new JsonLines(document.uri) : PROSE;
}
