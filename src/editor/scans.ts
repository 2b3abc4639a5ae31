import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { DocumentScan } from './documentScan';
import type { Engine } from './engine';
import type { KeptSentences } from './keptSentences';
import { onDidChangeSettings, readSettings } from './settings';

/** The scans of the open documents, kept in step with edits, settings and the engine. */
export class Scans implements vscode.Disposable {
  readonly #scans = new Map<vscode.TextDocument, DocumentScan>();
  readonly #changed = new vscode.EventEmitter<vscode.TextDocument>();
  readonly #wasReset = new vscode.EventEmitter<void>();
  /** Some scans lost their analysis. */
  readonly onDidReset = this.#wasReset.event;
  readonly #engine: Engine;
  readonly #kept: KeptSentences;
  readonly #subscriptions: vscode.Disposable;

  constructor(engine: Engine, kept: KeptSentences) {
    this.#engine = engine;
    this.#kept = kept;
    kept.on('change', () => this.all.forEach((scan) => scan.refilter()));
    this.#subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.find(document)?.track(contentChanges);
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.close(document)),
      engine.onDidRestart(() => this.#reset(this.all)),
      onDidChangeSettings(['method'], () => this.#reset(this.all)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('winnow')) return;
        this.all.forEach((scan) => scan.refilter());
        this.#reset(
          this.all.filter(
            ({ status, document }) => status.state === 'failed' || readSettings(document).problem,
          ),
        );
      }),
    );
  }

  get all(): DocumentScan[] {
    return [...this.#scans.values()];
  }

  find(document: vscode.TextDocument | undefined): DocumentScan | undefined {
    return document && this.#scans.get(document);
  }

  open(document: vscode.TextDocument): DocumentScan {
    const scan =
      this.find(document) ??
      new DocumentScan(document, {
        engine: this.#engine,
        kept: this.#kept,
        onChange: () => this.#changed.fire(document),
      });
    this.#scans.set(document, scan);
    return scan;
  }

  close(document: vscode.TextDocument): void {
    const scan = this.find(document);
    this.#scans.delete(document);
    scan?.reset();
  }

  /**
   * Calls `listener` for each document whose scan changed, at most once an `interval`. Features
   * use different intervals, so that their work on a long document does not add up to one stall.
   */
  watch(interval: number, listener: (document: vscode.TextDocument) => void): vscode.Disposable {
    const changed = new Set<vscode.TextDocument>();
    const flush = debounce(() => {
      const documents = [...changed];
      changed.clear();
      documents.forEach(listener);
    }, interval);
    return vscode.Disposable.from(
      { dispose: flush.cancel },
      this.#changed.event((document) => {
        if (changed.size === 0) flush();
        changed.add(document);
      }),
    );
  }

  dispose(): void {
    this.#subscriptions.dispose();
    this.#changed.dispose();
    this.all.forEach((scan) => scan.cancel());
  }

  #reset(scans: readonly DocumentScan[]): void {
    scans.forEach((scan) => scan.reset());
    if (scans.length > 0) this.#wasReset.fire();
  }
}
