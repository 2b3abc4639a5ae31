import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import type { Comparison } from '../../research/summaries/difference';
import type { SummaryStatus } from '../../research/summaries/messages';
import { DEFAULT_SUMMARIZER } from '../../runtime/seq2seq/request';
import { obtainSummarizer } from '../../runtime/seq2seq/summarizerFiles';
import { formatOf } from '../documents';
import { isCancellation, logFailure } from '../log';
import type { ScanView } from '../scanning/scanView';
import type { Services } from '../services';
import { obtainModel } from './obtainModel';

/** VS Code ignores its value in an untrusted workspace, as package.json lists it as restricted. */
export const SUMMARIZER_SETTING = 'winnow.summarizer';

interface SummaryResult {
  comparison: Comparison;
  summarizer: string;
  view: ScanView;
}

/** One document's summaries before and after cleaning, and the progress of making them. */
export class DocumentSummary {
  status: SummaryStatus = { state: 'idle' };
  reference = '';
  #result?: SummaryResult;
  #run?: AbortController;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly services: Services,
    private readonly onChange: () => void,
  ) {}

  get comparison(): Comparison | undefined {
    return this.#result?.comparison;
  }

  get outdated(): boolean {
    if (!this.#result) return false;
    const { summarizer, view } = this.#result;
    if (summarizer !== summarizerName() || view.text !== this.document.getText()) return true;
    const scan = this.services.scans.find(this.document);
    const now = scan?.status.state === 'current' ? scan.view : undefined;
    const spans = ({ findings }: ScanView): number[] =>
      findings.flatMap(({ start, end }) => [start, end]);
    return now !== undefined && !isEqual(spans(now), spans(view));
  }

  /** Never throws: a failure is shown in `status`. */
  async summarize(): Promise<void> {
    if (this.#run) return;
    const { signal } = (this.#run = new AbortController());
    try {
      const result = await this.#compare(signal);
      signal.throwIfAborted();
      this.#result = result;
      this.#stop({ state: 'idle' });
    } catch (error) {
      if (signal.aborted) return;
      if (isCancellation(error)) return this.cancel();
      this.#stop({ state: 'failed', message: logFailure(error) });
    }
  }

  cancel(): void {
    if (this.#run) this.#stop({ state: 'idle' });
  }

  async #compare(signal: AbortSignal): Promise<SummaryResult> {
    const { engine, scans } = this.services;
    const report = (step: string, fraction?: number): void => {
      signal.throwIfAborted();
      this.status = { state: 'working', step, fraction };
      this.onChange();
    };
    if (this.document.getText().trim() === '') {
      throw new UserError('The document has no text to summarize.');
    }
    const summarizer = requireSummarizer();
    report('Getting the model…');
    const files = await obtainSummarizer(summarizer, undefined, (request) =>
      obtainModel(request, { signal }),
    );
    report('Scanning…');
    const view = await scans.open(this.document).finalView();
    report('Loading the model…');
    const { compareSummaries } = await import('../../research/summaries/comparison');
    const scanned = { ...view, format: formatOf(this.document) };
    const comparison = await compareSummaries(engine.client, { files }, scanned, {
      signal,
      onProgress: (fraction) => report('Summarizing…', fraction),
    });
    return { comparison, summarizer, view };
  }

  #stop(status: SummaryStatus): void {
    this.#run?.abort();
    this.#run = undefined;
    this.status = status;
    this.onChange();
  }
}

/** The setting's value for display, even if it is invalid. */
export function summarizerName(): string {
  const value = vscode.workspace.getConfiguration().get<unknown>(SUMMARIZER_SETTING);
  return typeof value === 'string' ? value.trim() || DEFAULT_SUMMARIZER : JSON.stringify(value);
}

function requireSummarizer(): string {
  if (typeof vscode.workspace.getConfiguration().get(SUMMARIZER_SETTING) === 'string') {
    return summarizerName();
  }
  throw new UserError(`The setting ${SUMMARIZER_SETTING} must be a hub id or a folder.`);
}
