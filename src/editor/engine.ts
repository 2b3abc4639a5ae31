import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { EngineClient, type EngineStatus } from '../engine/client';
import { log } from './log';
import { onDidChangeSettings, readSettings } from './settings';

/** Keeps one engine client in step with the settings. */
export class Engine implements vscode.Disposable {
  status: EngineStatus = { state: 'stopped' };
  client: EngineClient;

  readonly #statusChanged = new vscode.EventEmitter<EngineStatus>();
  readonly onDidChangeStatus = this.#statusChanged.event;
  readonly #restarted = new vscode.EventEmitter<void>();
  /** Earlier results may no longer hold. */
  readonly onDidRestart = this.#restarted.event;

  readonly #script: string;
  readonly #stateFolder: string;
  readonly #subscription = onDidChangeSettings(
    ['profile', 'device', 'threads', 'cudaLibraryPath'],
    () => this.restart(),
  );

  constructor(script: string, stateFolder: string) {
    this.#script = script;
    this.#stateFolder = stateFolder;
    this.client = this.#createClient();
  }

  restart(): void {
    this.client.dispose();
    this.client = this.#createClient();
    this.#setStatus({ state: 'stopped' });
    this.#restarted.fire();
  }

  dispose(): void {
    this.#subscription.dispose();
    this.client.dispose();
  }

  #createClient(): EngineClient {
    const { profile, device, threads, cudaLibraryPath } = readSettings();
    const base = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    return new EngineClient({
      script: this.#script,
      stateFolder: this.#stateFolder,
      profile: profile ? resolve(base, profile) : undefined,
      device,
      threads,
      cudaLibraryPath,
      onLog: (line) => log.info(line),
      onStatus: (status) => this.#setStatus(status),
    });
  }

  #setStatus(status: EngineStatus): void {
    this.status = status;
    log.info(`Engine ${status.state}${status.device ? ` on ${status.device}` : ''}.`);
    this.#statusChanged.fire(status);
  }
}
