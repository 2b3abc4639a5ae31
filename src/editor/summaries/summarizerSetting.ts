import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { DEFAULT_SUMMARIZER } from '../../runtime/seq2seq/request';

/** The manifest restricts it, so the editor ignores an untrusted workspace's value. */
export const SUMMARIZER_SETTING = 'winnow.summarizer';

/** For display, even when invalid. */
export function summarizerName(): string {
  const value = vscode.workspace.getConfiguration().get<unknown>(SUMMARIZER_SETTING);
  return typeof value === 'string' ? value.trim() || DEFAULT_SUMMARIZER : JSON.stringify(value);
}

export function requireSummarizer(): string {
  if (typeof vscode.workspace.getConfiguration().get(SUMMARIZER_SETTING) === 'string') {
    return summarizerName();
  }
  throw new UserError(`The setting ${SUMMARIZER_SETTING} must be a hub id or a folder.`);
}
