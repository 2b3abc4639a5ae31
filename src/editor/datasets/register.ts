import * as vscode from 'vscode';
import type { Services } from '../services';

export function registerDatasets(services: Services): vscode.Disposable {
  void services;
  return vscode.Disposable.from();
}
