import type { Comparison } from './difference';

export type SummaryStatus =
  | { state: 'idle' }
  | { state: 'working'; step: string; fraction?: number }
  | { state: 'failed'; message: string };

export interface DocumentSummaries {
  /** Tells one document from another. */
  id: string;
  name: string;
  status: SummaryStatus;
  reference: string;
  comparison?: Comparison;
  /** Whether the text, its findings or the summarizer have changed since the comparison. */
  outdated: boolean;
}

export interface SummariesState {
  summarizer: string;
  /** Absent when no document is active. */
  document?: DocumentSummaries;
}

export type SummariesRequest =
  | { type: 'ready' | 'summarize' | 'cancel' | 'chooseSummarizer' }
  | { type: 'reference'; id: string; text: string };
