import type * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { type Analyzing, OpenDocument } from '../../engine/openDocument';
import type { FixTarget } from '../../messages/findingsPanel';
import { verdictsOf } from '../../review/decider';
import type { Analysis, ScoredSentence, Threshold } from '../../scoring/analysis';
import type { Markup } from '../../text/markup';
import { editorsOf } from '../activeDocument';
import { runQuietly } from '../commands';
import {
  DOCUMENT_CHANGED,
  formatOf,
  isJsonLines,
  refuseOversized,
  whyUnscannable,
} from '../documents';
import type { Engine } from '../engine';
import type { KeptSentences } from '../keptSentences';
import { isCancellation, logFailure } from '../log';
import { loadPathSettings } from '../preferences';
import { forgetDeletedProjects } from '../project';
import { lengthOf, toEdit, visibleSpan } from '../ranges';
import { askedBy, fieldSetting, pathSettings, readSettings, requireSettings } from '../settings';
import { JsonLines } from './jsonLines';
import type { OpenNote } from './openNote';
import type { PageWithMarkup } from './pageMarkup';
import { buildView, type ContentHandler, proseContent, type ScanView } from './scanView';
import { trackSentences } from './trackSentences';
import { trackSpans } from './trackSpans';

type ScanStatus =
  | { state: 'outdated' | 'cancelled' | 'current' }
  | { state: 'scanning'; fraction: number }
  | { state: 'failed'; message: string };

/** After an insertion this long, most of what is on screen has never been scored. */
const LARGE_INSERTION = 20_000;
let nextId = 0;

/** One document's latest analysis. Its offsets follow the edits until the next one arrives. */
export class DocumentScan {
  readonly id = nextId++;
  #status: ScanStatus = { state: 'outdated' };
  #analysis?: Analysis;
  #inEngine?: OpenDocument;
  #view?: ScanView;
  #run?: { controller: AbortController; done: Promise<void> };
  #wantsProvisional = true;
  #typingOffset?: number;
  #trialThreshold?: Threshold;
  #page?: PageWithMarkup;
  #markup?: readonly Markup[];
  #note?: OpenNote;

  constructor(
    readonly document: vscode.TextDocument,
    private readonly engine: Engine,
    private readonly kept: KeptSentences,
    private readonly onChange: () => void,
  ) {}

  get status(): ScanStatus {
    return this.#status;
  }

  /** Always describes the document's present text. It is final when the state is `current`. */
  get view(): ScanView | undefined {
    if (this.#view || !this.#analysis) return this.#view;
    const { threshold, kinds, drop } = readSettings(this.document);
    const analysis = this.#analysis;
    return (this.#view = buildView(this.document.version, this.document.getText(), analysis, {
      threshold: this.#trialThreshold ?? threshold,
      kinds,
      drop,
      kept: this.kept.keysFor(this.document.uri),
      typingOffset: this.#typingOffset,
      content: this.#content(),
    }));
  }

  /** Resolves once the current text is analysed, or the attempt has failed or been cancelled. */
  async refresh(): Promise<void> {
    forgetDeletedProjects();
    if (this.#status.state === 'current') return;
    if (!this.#run) {
      const controller = new AbortController();
      this.#setStatus({ state: 'scanning', fraction: 0 });
      this.#run = { controller, done: this.#analyze(controller.signal) };
    }
    await this.#run.done;
  }

  /** Waits for the scan of the current text to end. Throws if the text changes meanwhile. */
  async finalView(): Promise<ScanView> {
    this.endTyping();
    const { version } = this.document;
    const isUnchanged = (): boolean => !this.document.isClosed && this.document.version === version;
    await runQuietly('Winnow is scanning the document', async (signal) => {
      signal.addEventListener('abort', () => this.cancel());
      // A change of settings or of review decisions interrupts the scan, which then starts again.
      do await this.refresh();
      while (isUnchanged() && ['outdated', 'scanning'].includes(this.#status.state));
    });
    const { status } = this;
    if (status.state === 'failed') throw new UserError(status.message);
    if (!isUnchanged()) throw new UserError(DOCUMENT_CHANGED);
    if (status.state !== 'current') throw new DOMException('The scan was cancelled.', 'AbortError');
    return this.view!;
  }

  /** Lets the sentence at the cursor be flagged too. */
  endTyping(): void {
    this.typingOffset = undefined;
  }

  /** Identifies a sentence in this version of the document, for `Scans.resolve`. */
  targetOf({ end, clutter }: ScoredSentence): FixTarget {
    return {
      scan: this.id,
      version: this.document.version,
      end,
      ...(clutter && { isClutter: true }),
    };
  }

  cancel(): void {
    if (this.#run) this.#stop({ state: 'cancelled' });
  }

  /** Forgets the analysis, as when the method or the profile changes. */
  reset(): void {
    this.#analysis = this.#view = undefined;
    this.#inEngine?.close();
    this.#wantsProvisional = true;
    this.#stop({ state: 'outdated' });
  }

  /** For a converted web page: its HTML elements are scored too, as on the command line. */
  setPage(page: PageWithMarkup, note?: OpenNote): void {
    this.#page = page;
    this.#note = note;
    this.reset();
  }

  /** Applies the threshold, the kinds and the kept sentences again. */
  refilter(): void {
    this.#view = undefined;
    this.onChange();
  }

  /** Overrides the threshold setting while the panel's slider is being dragged. */
  tryThreshold(threshold: Threshold | undefined): void {
    this.#trialThreshold = threshold;
    this.refilter();
  }

  get typingOffset(): number | undefined {
    return this.#typingOffset;
  }

  set typingOffset(offset: number | undefined) {
    if (offset === this.#typingOffset) return;
    this.#typingOffset = offset;
    this.refilter();
  }

  track(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    const edits = changes.map(toEdit);
    this.#markup &&= trackSpans(this.#markup, edits);
    this.#note?.track(edits);
    this.#analysis &&= {
      ...this.#analysis,
      sentences: trackSentences(this.#analysis.sentences, edits),
      clutter: trackSentences(this.#analysis.clutter ?? [], edits),
    };
    this.#view = undefined;
    this.#wantsProvisional ||= changes.some(({ text }) => text.length > LARGE_INSERTION);
    this.#stop({ state: 'outdated' });
  }

  #content(): ContentHandler {
    const content = contentOf(this.document);
    return this.#note?.wrap(content) ?? content;
  }

  /** The rows of JSON Lines are each analyzed alone, so such a document is not kept in the engine. */
  #analyzer(): Analyzing {
    const client = this.engine.clientFor(this.document.uri);
    if (isJsonLines(this.document)) return client;
    if (this.#inEngine?.client !== client) {
      this.#inEngine?.close();
      this.#inEngine = new OpenDocument(client);
    }
    return this.#inEngine;
  }

  async #analyze(signal: AbortSignal): Promise<void> {
    const accept = (analysis: Analysis | undefined): void => {
      this.#analysis = analysis;
      this.#view = undefined;
    };
    try {
      await this.kept.load(this.document.uri);
      await loadPathSettings(this.document, this.engine);
      const asked = askedBy(requireSettings(this.document));
      const refusal = whyUnscannable(this.document);
      if (refusal) throw new UserError(refusal);
      refuseOversized(lengthOf(this.document));
      const editor = editorsOf(this.document).at(0);
      const text = this.document.getText();
      // If an undo has restored the converted text, all of its markup applies again.
      if (text === this.#page?.text) this.#markup = this.#page.markup;
      const analysis = await this.#content().analyze(
        this.#analyzer(),
        {
          ...asked,
          text,
          format: formatOf(this.document),
          markup: this.#markup,
          focus: this.#wantsProvisional && editor ? visibleSpan(editor) : undefined,
        },
        {
          signal,
          onProgress: (fraction) => this.#setStatus({ state: 'scanning', fraction }),
          onProvisional: (provisional) => {
            accept(provisional);
            this.onChange();
          },
        },
      );
      signal.throwIfAborted();
      accept(analysis);
      this.#wantsProvisional = false;
      this.#stop({ state: 'current' });
    } catch (error) {
      if (signal.aborted) return;
      if (isCancellation(error)) return this.#stop({ state: 'outdated' });
      accept(undefined);
      this.#stop({ state: 'failed', message: logFailure(error) });
    }
  }

  #stop(status: ScanStatus): void {
    this.#run?.controller.abort();
    this.#run = undefined;
    this.#setStatus(status);
  }

  #setStatus(status: ScanStatus): void {
    this.#status = status;
    this.onChange();
  }
}

export function contentOf(document: vscode.TextDocument): ContentHandler {
  const settings = pathSettings.get(document);
  const applyVerdicts = settings && verdictsOf(settings);
  return isJsonLines(document)
    ? new JsonLines(settings?.fields ?? [fieldSetting(document.uri)], applyVerdicts)
    : proseContent(formatOf(document), applyVerdicts);
}
