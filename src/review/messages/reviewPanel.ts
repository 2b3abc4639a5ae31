import { range } from 'es-toolkit';
import type { Kind } from '../../scoring/analysis';
import type { Span } from '../../text/span';

/** Bars in a histogram from 0 to 1. */
export const BINS = 20;
/** The random sample leaves out lower scores: most sentences have one, and no useful threshold is that low. */
export const LOWEST_SAMPLED = 0.3;

/** The thresholds at which precision is charted. */
export const CURVE = range(LOWEST_SAMPLED * BINS, BINS).map((bin) => bin / BINS);
export const PAGE_SIZE = 25;

export const QUEUES = ['rows', 'repeats', 'sample', 'skipped'] as const;
export type Queue = (typeof QUEUES)[number];
export const VERDICTS = ['noise', 'content'] as const;
export type Verdict = (typeof VERDICTS)[number];
/** Where a verdict comes from, in order of precedence. */
export type Scope = 'kept' | 'span' | 'row' | 'everywhere';

/** A row passes the filter if any of its sentences does. */
export interface Filter {
  kind?: Kind;
  /** Defaults to the threshold. */
  minScore?: number;
  maxScore?: number;
  /** An upper limit on the row's noise fraction. */
  maxNoise?: number;
}

/** From the page to the review's process. */
export type ReviewRequest =
  | { type: 'queue'; queue: Queue }
  | { type: 'filter'; filter: Filter }
  | { type: 'select'; id: string }
  | { type: 'move'; by: 'item' | 'page' | 'span' | 'sentence'; step: 1 | -1 }
  | { type: 'point'; row: number; end: number }
  | { type: 'decide'; verdict: Verdict; everywhere?: boolean }
  /** Without a selection, the sentence under the cursor. */
  | { type: 'missed'; selection?: Span & { row: number } }
  /** Gives this verdict to the text that would be removed, and marks the rest as content. */
  | { type: 'confirm'; verdict: Verdict }
  | { type: 'tryThreshold'; threshold: number }
  | { type: 'settle' }
  | { type: 'widenSample' }
  | { type: 'undo' }
  /** Reads the decisions again, as another review may have added some. */
  | { type: 'refresh' };

/** Actions that need the editor's dialogs, so the extension handles them itself. */
export type ReviewCommand = 'write' | 'profile' | 'tune' | 'restart' | 'field' | 'encoding';
export type PageRequest =
  ReviewRequest | { type: 'ready' } | { type: 'command'; command: ReviewCommand };

/** What the webview stores, so that it can reopen after a reload. */
export interface PageMemory {
  /** A URI. */
  dataset: string;
}

export type PageState = PageMemory & { name: string; field: string; encoding: string } & (
    ReviewMessage | ReviewState
  );

export interface ReviewMessage {
  type: 'message';
  text: string;
  isFailure: boolean;
}

export interface ReviewState {
  type: 'review';
  /** From 0 to 1 while the scan runs. */
  progress?: number;
  /** The figures are being recounted, and still reflect an earlier threshold or filter. */
  isCounting: boolean;
  notices: ReviewNotice[];
  totals: Totals;
  threshold: number;
  settledThreshold?: number;
  filter: Filter;
  precision: PrecisionReport;
  decisions: number;
  confirmedRows: number;
  /** What the last decision did. */
  feedback: string;
  list: ItemList;
  row?: RowView;
}

export interface ReviewNotice {
  text: string;
  canRestart?: boolean;
}

export interface Totals {
  rows: number;
  noisyRows: number;
  matchingRows: number;
  malformed: number;
  unsupportedLanguage: number;
  spans: number;
  /** In characters other than whitespace. */
  noise: number;
  visible: number;
  rowsByNoise: number[];
  sentencesByScore: number[];
}

export interface Estimate {
  threshold: number;
  size: number;
  noise: number;
  low: number;
  high: number;
}

export interface PrecisionReport {
  /** How many judged sentences of the random sample the estimate uses. */
  size: number;
  /** How many were left out because the tuning was fitted on them. */
  fitted: number;
  /** When the sample is drawn from only the first rows, how many. */
  partialRows?: number;
  /** Absent below `LOWEST_SAMPLED`. */
  current?: Estimate;
  curve: Estimate[];
}

export interface ItemList {
  queue: Queue;
  /** How many items come before this page. */
  first: number;
  total: number;
  items: ItemView[];
  selected?: string;
}

/** A row is `judged` once each of its spans is. */
export type ItemStatus = Verdict | 'started' | 'judged' | 'confirmed';

export interface ItemView {
  id: string;
  place: string;
  excerpt: string;
  /** Why the row cannot be read. It then has no excerpt. */
  problem?: string;
  noiseFraction?: number;
  copies?: number;
  flagged?: number;
  status?: ItemStatus;
}

export interface RowView {
  row: number;
  place: string;
  /** Why it was not judged. */
  skipped?: string;
  /** It has no text to judge. */
  isMalformed: boolean;
  confirmed: boolean;
  /** With the decisions applied. */
  noiseFraction: number;
  /** Of a long row only a part is sent, which starts here. `length` is that of the whole row. */
  offset: number;
  length: number;
  text: string;
  units: UnitView[];
  /** Where the unit under the cursor ends. */
  cursor?: number;
}

export interface UnitView extends Span {
  flagged: boolean;
  removed: boolean;
  /** It passes the filter. */
  matches: boolean;
  verdict?: Verdict;
  scope?: Scope;
  /** Absent for text that the model does not score, such as a table. */
  scoring?: { kind: Kind; score: number; reason: string };
}
