import { debounce, range, union } from 'es-toolkit';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { keptKey } from '../../scoring/keptKey';
import { insertedRanges } from '../../text/edits';
import { hashText } from '../../text/hash';
import { firstEndingAfter, overlaps, type Span } from '../../text/span';
import { isEditable, isWatched } from '../documents';
import { lengthOf, toEdit, toRange, toSpan } from '../ranges';
import { trackSpans } from './trackSpans';

const STORED_DOCUMENTS = 100;
/** How many lines that are no longer in a document are stored, in case it is reverted. */
const STORED_OLD_LINES = 200;
const STORE_AFTER_MILLISECONDS = 300;

interface Typed {
  /** Ordered and disjoint. */
  spans: Span[];
  /** Of every version of every typed line, so that it is recognised when it is moved or reopened. */
  hashes: Set<number>;
}

/** Remembers which lines of each document the user typed, so that no save strips them. */
export class TypedLines implements vscode.Disposable {
  readonly #documents = new WeakMap<vscode.TextDocument, Typed>();
  readonly #unstored = new Set<vscode.TextDocument>();
  readonly #storeSoon = debounce(() => this.#store(), STORE_AFTER_MILLISECONDS);
  readonly #subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.#follow(event)),
    vscode.workspace.onDidSaveTextDocument(() => this.#store()),
    vscode.workspace.onWillRenameFiles(({ files }) => {
      this.#store();
      for (const { oldUri, newUri } of files) this.#copyStored(String(oldUri), String(newUri));
    }),
  );

  /** A file, because VS Code writes its own state late, and a quick reload in a browser loses it. */
  constructor(private readonly path: string) {}

  covers(document: vscode.TextDocument, span: Span): boolean {
    const { spans } = this.#of(document);
    return linesOf(document, span).some((line) => overlapsAny(spans, line));
  }

  add(document: vscode.TextDocument, spans: readonly Span[], edited = spans): void {
    const typed = this.#of(document);
    typed.spans = joined([...typed.spans, ...spans]);
    if (typed.spans.length === 0 && typed.hashes.size === 0) return;
    const recognised: Span[] = [];
    for (const line of edited.flatMap((span) => linesOf(document, span))) {
      if (overlapsAny(typed.spans, line)) typed.hashes.add(line.hash);
      else if (typed.hashes.has(line.hash)) recognised.push(line);
    }
    typed.spans = joined([...typed.spans, ...recognised]);
    this.#unstored.add(document);
    this.#storeSoon();
  }

  dispose(): void {
    this.#storeSoon.flush();
    this.#subscriptions.dispose();
  }

  #of(document: vscode.TextDocument): Typed {
    if (!this.#documents.has(document)) this.#recall(document, this.#stored[String(document.uri)]);
    return this.#documents.get(document)!;
  }

  #recall(document: vscode.TextDocument, hashes: Iterable<number> | undefined): void {
    this.#documents.set(document, { spans: [], hashes: new Set(hashes) });
    this.add(document, [], [{ start: 0, end: lengthOf(document) }]);
  }

  /** Any insertion without a line break counts as typing, so completion and dictation do too. */
  #follow({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0 || !isEditable(document)) return;
    const edits = contentChanges.map(toEdit);
    const known = this.#documents.get(document);
    if (known) known.spans = trackSpans(known.spans, edits);
    const inserted = insertedRanges(edits);
    const typed = inserted.filter(
      ({ newText }) => reason === undefined && /\S/.test(newText) && !/[\n\r]/.test(newText),
    );
    this.add(document, typed, inserted);

    // VS Code reports Save As only as a change that gives one document the text of another.
    for (const other of vscode.workspace.textDocuments) {
      if (other === document || lengthOf(other) !== lengthOf(document)) continue;
      const { hashes } = this.#of(other);
      if (hashes.size > 0 && other.getText() === document.getText())
        this.#recall(document, [...this.#of(document).hashes, ...hashes]);
    }
  }

  /** The hashes of typed lines by URI, the most recently edited document last. */
  get #stored(): Record<string, number[] | undefined> {
    if (!existsSync(this.path)) return {};
    return JSON.parse(readFileSync(this.path, 'utf8')) as Record<string, number[]>;
  }

  #store(): void {
    for (const document of [...this.#unstored].filter(isWatched)) {
      const lines = this.#of(document).spans.flatMap((span) =>
        linesOf(document, span).filter((line) => overlaps(line, span)),
      );
      this.#write(
        String(document.uri),
        lines.map(({ hash }) => hash),
      );
    }
    this.#unstored.clear();
  }

  /** `from` may be a folder. */
  #copyStored(from: string, to: string): void {
    for (const [uri, hashes = []] of Object.entries(this.#stored))
      if (`${uri}/`.startsWith(`${from}/`)) this.#write(to + uri.slice(from.length), hashes);
  }

  #write(uri: string, hashes: number[]): void {
    const { [uri]: old = [], ...others } = this.#stored;
    const latest = union(hashes, old).slice(0, hashes.length + STORED_OLD_LINES);
    const entries = [...Object.entries(others), [uri, latest]].slice(-STORED_DOCUMENTS);
    // Written at once, as the extension host may be about to end.
    const partial = `${this.path}.${process.pid}`;
    mkdirSync(dirname(this.path), { recursive: true });
    writeFileSync(partial, JSON.stringify(Object.fromEntries(entries)), { flush: true });
    renameSync(partial, this.path);
  }
}

/** The lines that `span` touches, leaving out blank ones. */
function linesOf(document: vscode.TextDocument, span: Span): (Span & { hash: number })[] {
  const { start, end } = toRange(document, span);
  return range(start.line, end.line + 1)
    .map((number) => document.lineAt(number))
    .filter(({ isEmptyOrWhitespace }) => !isEmptyOrWhitespace)
    .map(({ range, text }) => ({ ...toSpan(document, range), hash: hashText(keptKey(text)) }));
}

function overlapsAny(spans: readonly Span[], span: Span): boolean {
  const next = spans.at(firstEndingAfter(spans, span.start));
  return next !== undefined && overlaps(next, span);
}

/** Merges the spans that overlap, or that only a space or a line break separates. */
function joined(spans: Span[]): Span[] {
  const runs: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start <= (runs.at(-1)?.end ?? -2) + 1) runs.at(-1)!.end = Math.max(runs.at(-1)!.end, end);
    else runs.push({ start, end });
  }
  return runs;
}
