import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { contains } from '../../base/files';
import type { FixTarget } from '../../messages/findingsPanel';
import type { ScoredSentence } from '../../scoring/analysis';
import { DOCUMENT_CHANGED } from '../documents';
import type { Engine } from '../engine';
import type { KeptSentences } from '../keptSentences';
import { onDidChangeProject } from '../project';
import { onDidChangeSettings, readSettings } from '../settings';
import { ChangeFeed, type ScanListener } from './changeFeed';
import { DocumentScan } from './documentScan';
import type { ScanView } from './scanView';

export interface ResolvedTarget {
  scan: DocumentScan;
  view: ScanView;
  sentence: ScoredSentence;
}

/** The scans of the open documents, kept in step with edits, settings and the engine. */
export class Scans implements vscode.Disposable {
  readonly #scans = new Map<vscode.TextDocument, DocumentScan>();
  readonly #feed = new ChangeFeed();
  readonly #wasReset = new vscode.EventEmitter<void>();
  /** Fires when scans have discarded their analysis. */
  readonly onDidReset = this.#wasReset.event;
  readonly #subscriptions: vscode.Disposable;

  constructor(
    private readonly engine: Engine,
    private readonly kept: KeptSentences,
  ) {
    kept.on('change', () => this.all.forEach((scan) => scan.refilter()));
    this.#subscriptions = vscode.Disposable.from(
      // The first listener builds the view, so that the later ones find it ready.
      this.#feed.listen((document) => this.find(document)?.view),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.find(document)?.track(contentChanges);
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.close(document)),
      engine.onDidRestart(() => this.reset(this.all)),
      onDidChangeSettings(['method', 'tidy', 'bodyOnly'], () => this.reset(this.all)),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('winnow') && this.#applySettings(),
      ),
      onDidChangeProject(() => this.#applySettings()),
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
      new DocumentScan(document, this.engine, this.kept, () => this.#feed.announce(document));
    this.#scans.set(document, scan);
    return scan;
  }

  /** Throws if the document has been edited since the target was made. */
  resolve(target: FixTarget): ResolvedTarget {
    const scan = this.all.find(({ id }) => id === target.scan);
    const view = scan?.view;
    const units = target.isClutter ? view?.analysis.clutter : view?.analysis.sentences;
    const sentence = units?.find(({ end }) => end === target.end);
    if (!scan || view?.version !== target.version || !sentence) {
      throw new UserError(DOCUMENT_CHANGED);
    }
    return { scan, view, sentence };
  }

  close(document: vscode.TextDocument): void {
    const scan = this.find(document);
    this.#scans.delete(document);
    scan?.reset();
  }

  reset(scans: readonly DocumentScan[]): void {
    scans.forEach((scan) => scan.reset());
    if (scans.length > 0) this.#wasReset.fire();
  }

  /** Call it when the review of this file or folder has changed. */
  resetInside(dataset: string): void {
    this.reset(this.all.filter(({ document }) => contains(dataset, document.uri.fsPath)));
  }

  /** Calls `listener` soon after a document's scan changes or is closed. */
  watch(listener: ScanListener): vscode.Disposable {
    return this.#feed.listen(listener);
  }

  /** Like `watch`, but only when the findings may have changed, and not for a scan's progress. */
  watchViews(listener: ScanListener): vscode.Disposable {
    const seen = new WeakMap<vscode.TextDocument, ScanView | undefined>();
    return this.watch((document) => {
      const view = this.find(document)?.view;
      if (seen.get(document) !== view) listener(document);
      seen.set(document, view);
    });
  }

  dispose(): void {
    this.#subscriptions.dispose();
    this.all.forEach((scan) => scan.cancel());
    this.#feed.dispose();
  }

  #applySettings(): void {
    this.all.forEach((scan) => scan.refilter());
    this.reset(
      this.all.filter(
        ({ status, document }) => status.state === 'failed' || readSettings(document).problem,
      ),
    );
  }
}
