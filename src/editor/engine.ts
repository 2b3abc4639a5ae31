import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { EngineClient, type EngineOptions, type EngineStatus } from '../engine/client';
import { SHIPPED_PROFILES } from '../engine/protocol';
import { log } from './log';
import { onDidChangeSettings, readSettings, settingsBase } from './settings';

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
  readonly #subscription = vscode.Disposable.from(
    onDidChangeSettings(['profile', 'encoder', 'device', 'threads', 'cudaLibraryPath'], () =>
      this.restart(),
    ),
    // Relative paths then start from the workspace.
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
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

  /** What the settings ask of an engine, as plain data. */
  get options(): EngineOptions {
    const { profile, encoder, device, threads, cudaLibraryPath } = readSettings();
    const folder = resolve(settingsBase(), encoder);
    return {
      script: this.#script,
      stateFolder: this.#stateFolder,
      profile: SHIPPED_PROFILES.includes(profile)
        ? profile
        : profile
          ? resolve(settingsBase(), profile)
          : undefined,
      encoder: encoder ? (existsSync(folder) ? folder : encoder) : undefined,
      device,
      threads,
      cudaLibraryPath,
    };
  }

  #createClient(): EngineClient {
    return new EngineClient({
      ...this.options,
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
