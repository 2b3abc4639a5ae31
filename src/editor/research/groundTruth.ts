import { omit } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { readFile, rm } from 'node:fs/promises';
import * as vscode from 'vscode';
import { saveFile } from '../../base/atomicWrite';
import { sha256 } from '../../base/digest';
import { failAs, rename, statOf } from '../../base/files';
import { tryParse } from '../../base/json';
import { refuseNewer } from '../../base/versioned';
import {
  moveTruth,
  parseTruth,
  serializeTruth,
  STORED_TRUTH,
  type Truth,
} from '../../research/injection/groundTruth';
import { showFailure } from '../commands';
import { isEditable } from '../documents';
import { lengthOf, toEdit } from '../ranges';

/** A ground truth with its text replaced by a hash. */
interface Snapshot extends Omit<Truth, 'text'> {
  length: number;
  digest: string;
}

const OPEN_COPIES = 'winnow.openNoisyCopies';
const truths = new WeakMap<vscode.TextDocument, Truth>();

/** The noise that a document holds now, if it is a noisy copy. */
export function truthOf(document: vscode.TextDocument): Truth | undefined {
  const truth = truths.get(document);
  return truth?.spans.length ? truth : undefined;
}

/** Keeps each noisy copy's ground truth in step with its text, and in a file beside the saved copy. */
export class GroundTruth {
  /**
   * Recent versions of noisy copies, by hash. VS Code reports Save As, undo and a restored backup
   * only as new text, so a document gets the ground truth of the version with the same text.
   */
  readonly #versions = new LRUCache<string, Snapshot>({
    max: 2000,
    maxSize: 1_000_000,
    sizeCalculation: ({ spans }) => spans.length,
  });
  readonly #subscriptions: vscode.Disposable;

  constructor(
    private readonly state: vscode.Memento,
    private readonly onChange: (document: vscode.TextDocument) => void,
  ) {
    for (const snapshot of Object.values(this.#openCopies))
      this.#versions.set(snapshot.digest, snapshot);
    const { workspace } = vscode;
    for (const document of workspace.textDocuments) void showFailure(() => this.#open(document));
    this.#subscriptions = vscode.Disposable.from(
      workspace.onDidOpenTextDocument((document) => showFailure(() => this.#open(document))),
      workspace.onDidChangeTextDocument((event) => this.#followEdit(event)),
      workspace.onDidSaveTextDocument((document) => showFailure(() => this.#save(document))),
      workspace.onDidCloseTextDocument((document) => {
        // Changing the language also fires this event, without closing the document.
        if (document.isClosed && truths.has(document)) this.#rememberOpen(document, undefined);
      }),
      workspace.onDidRenameFiles(({ files }) =>
        showFailure(() => Promise.all(files.map(moveFile))),
      ),
    );
  }

  set(document: vscode.TextDocument, truth: Truth): void {
    truths.set(document, truth);
    const { kind, spans, text } = truth;
    const snapshot =
      spans.length > 0 ? { kind, spans, length: text.length, digest: sha256(text) } : undefined;
    if (snapshot) this.#versions.set(snapshot.digest, snapshot);
    this.#rememberOpen(document, snapshot);
    this.onChange(document);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  async #open(document: vscode.TextDocument): Promise<void> {
    const recognized = this.#recognize(document);
    if (recognized) this.set(document, recognized);
    const json = await readTruthFile(document.uri);
    if (json === undefined) return;
    const stored = parseTruth(json, truthPath(document.uri));
    const text = document.getText();
    // While the file was read, Save As may have given the document another copy's text and truth.
    if (stored.text === text || !truthOf(document)) this.set(document, moveTruth(stored, text));
  }

  #followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const last = truths.get(document);
    if (last && last.text === document.getText()) return;
    const truth =
      this.#recognize(document) ??
      (last && moveTruth(last, document.getText(), contentChanges.map(toEdit)));
    if (truth) this.set(document, truth);
  }

  #recognize(document: vscode.TextDocument): Truth | undefined {
    const length = lengthOf(document);
    // Every keystroke in every document comes here, so most must end without hashing.
    if (!isEditable(document) || !this.#versions.find((each) => each.length === length))
      return undefined;
    const text = document.getText();
    const snapshot = this.#versions.get(sha256(text));
    return snapshot && { kind: snapshot.kind, spans: snapshot.spans, text };
  }

  async #save(document: vscode.TextDocument): Promise<void> {
    const truth = truths.get(document);
    if (!truth || document.uri.scheme !== 'file') return;
    const path = truthPath(document.uri);
    refuseNewer(path, tryParse((await readTruthFile(document.uri)) ?? ''), STORED_TRUTH);
    if (truth.spans.length > 0) await saveFile(path, serializeTruth(truth));
    else await rm(path, { force: true }).catch(failAs(`Cannot remove ${path}`));
  }

  /** The last version of each open copy by URI, to recognise the unsaved text that a reload restores. */
  get #openCopies(): Record<string, Snapshot> {
    return this.state.get(OPEN_COPIES, {});
  }

  #rememberOpen({ uri }: vscode.TextDocument, snapshot: Snapshot | undefined): void {
    const others = omit(this.#openCopies, [uri.toString()]);
    void this.state.update(
      OPEN_COPIES,
      snapshot ? { ...others, [uri.toString()]: snapshot } : others,
    );
  }
}

/** Renames the ground-truth file along with its noisy copy. */
async function moveFile({
  oldUri,
  newUri,
}: vscode.FileRenameEvent['files'][number]): Promise<void> {
  const [from, to] = [oldUri, newUri].map(truthPath);
  if (oldUri.scheme === 'file' && newUri.scheme === 'file' && (await statOf(from)))
    await rename(from, to).catch(failAs(`Cannot move ${from}`));
}

async function readTruthFile(uri: vscode.Uri): Promise<string | undefined> {
  return uri.scheme === 'file'
    ? readFile(truthPath(uri), 'utf8').catch(() => undefined)
    : undefined;
}

function truthPath({ fsPath }: vscode.Uri): string {
  return `${fsPath}.${STORED_TRUTH.format}`;
}
