import * as vscode from 'vscode';
import type { Services } from '../services';

export function registerSummaries(services: Services): vscode.Disposable {
  void services;
  return vscode.Disposable.from();
}
