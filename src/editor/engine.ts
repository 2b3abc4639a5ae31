import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { EngineClient, type EngineOptions, type EngineStatus } from '../engine/client';
import { SHIPPED_PROFILES } from '../engine/protocol';
import { log } from './log';
import { onDidChangeSettings, readSettings, settingsBase } from './settings';

/** Runs one engine process for each set of models, and restarts them when the settings change. */
export class Engine implements vscode.Disposable {
  status: EngineStatus = { state: 'stopped' };
  readonly #clients = new Map<string, EngineClient>();

  readonly #statusChanged = new vscode.EventEmitter<EngineStatus>();
  readonly onDidChangeStatus = this.#statusChanged.event;
  readonly #restarted = new vscode.EventEmitter<void>();
  /** Fires when earlier results may have become invalid. */
  readonly onDidRestart = this.#restarted.event;

  readonly #subscription = vscode.Disposable.from(
    onDidChangeSettings(
      ['profile', 'tuning', 'encoder', 'device', 'threads', 'cudaLibraryPath'],
      () => this.restart(),
    ),
    // Relative paths then start from the workspace.
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
  );

  constructor(
    private readonly script: string,
    private readonly stateFolder: string,
  ) {}

  /** The engine for work that is not tied to a document. */
  get client(): EngineClient {
    return this.clientFor();
  }

  clientFor(uri?: vscode.Uri): EngineClient {
    const options = this.optionsFor(uri);
    const key = JSON.stringify(options);
    if (!this.#clients.has(key)) this.#clients.set(key, this.#createClient(options));
    return this.#clients.get(key)!;
  }

  restart(): void {
    this.#stopAll();
    this.#setStatus({ state: 'stopped' });
    this.#restarted.fire();
  }

  dispose(): void {
    this.#subscription.dispose();
    this.#stopAll();
  }

  /** What the settings ask of an engine, as plain data. */
  optionsFor(uri?: vscode.Uri, settings = readSettings(uri)): EngineOptions {
    const { profile, tuning, encoder, device, threads, cudaLibraryPath } = settings;
    const pathOf = (name: string): string | undefined =>
      name ? resolve(settingsBase(), name) : undefined;
    const folder = pathOf(encoder);
    return {
      script: this.script,
      stateFolder: this.stateFolder,
      profile: SHIPPED_PROFILES.includes(profile) ? profile : pathOf(profile),
      tuning: pathOf(tuning),
      // The engine uses it only if the profile was fitted with it, which most projects' is not.
      offeredEncoder: folder && (existsSync(folder) ? folder : encoder),
      device,
      threads,
      cudaLibraryPath,
    };
  }

  #stopAll(): void {
    for (const client of this.#clients.values()) client.dispose();
    this.#clients.clear();
  }

  #createClient(options: EngineOptions): EngineClient {
    return new EngineClient({
      ...options,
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
