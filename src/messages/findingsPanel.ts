import type { Preset, Threshold } from '../scoring/analysis';

/** Names a sentence in one version of a document. It holds no text, so a command link is safe. */
export interface FixTarget {
  scan: number;
  version: number;
  /** The sentence's end identifies it, because a finding may start earlier, at its bullet. */
  end: number;
  /** Tells a `tidy` finding from a sentence that ends at the same offset. */
  isClutter?: true;
  /** Set when the target is a block: all the findings from this offset to `end`. */
  blockStart?: number;
}

/** The commands that the panel's buttons run, without their `winnow.` prefix. */
export type PanelCommand =
  | 'scan'
  | 'cancelScan'
  | 'stripAll'
  | 'previewStripAll'
  | 'showLog'
  | 'turnOn'
  | 'manageKept'
  | 'foldNoise'
  | 'goToArticle'
  | 'openSample';

/** From the page to the extension. */
export type PanelRequest =
  | ListRequest
  | { type: 'ready' }
  | { type: 'command'; command: PanelCommand }
  | { type: 'reveal'; target: FixTarget }
  | { type: 'tryThreshold' | 'setThreshold'; threshold: Threshold };

/** Changes the list of findings. The extension handles these in order, and counts them in `answered`. */
export type ListRequest =
  | { type: 'undo' }
  | { type: 'strip' | 'keep' | 'expand' | 'collapse'; target: FixTarget }
  | { type: 'list'; position: ListPosition };

/** From the extension to the page. */
export type PanelState = PanelContent & { answered: number };
export type PanelContent = PanelMessage | PanelSummary;

interface PanelMessage {
  type: 'message';
  text: string;
  action?: PanelCommand;
}

export interface PanelSummary {
  type: 'summary';
  name: string;
  /** Absent if nothing was judged. */
  share?: string;
  counts: string;
  totals: [label: string, findings: number][];
  /** From 0 to 1 while a scan runs. */
  progress?: number;
  isFinal: boolean;
  notices: string[];
  threshold: number;
  preset?: Preset;
  bars: Bar[];
  list: FindingList;
  injection?: InjectionSection;
}

export interface InjectionSection {
  kind: string;
  /** Absent until the copy's present text has been scanned. */
  outcome?: InjectionResult;
}

export interface InjectionResult {
  hits: number;
  misses: number;
  others: number;
  auc?: number;
  curve: Rates[];
  operatingPoint: Rates;
  listed: { excerpt: string; target?: FixTarget }[];
}

type Rates = Record<'falsePositiveRate' | 'truePositiveRate', number>;

/** One bar of the score chart: a sentence, or in a long document a run of sentences. */
export interface Bar {
  score: number;
  flaggedShare: number;
  line: number;
  target: FixTarget;
}

export interface ListPosition {
  order: 'document' | 'doubt';
  page: number;
}

export interface FindingList extends ListPosition {
  pages: number;
  /** How many rows come before this page. */
  first: number;
  total: number;
  rows: FindingRow[];
}

/** A block of findings, or one finding. */
export interface FindingRow {
  name: string;
  excerpt: string;
  /** Absent for a block. */
  reason?: string;
  /** Set on a block. */
  isExpanded?: boolean;
  /** Set on a finding that is listed under its block. */
  isInBlock?: boolean;
  /** For a block, the lowest score among its findings. */
  score: number;
  line: number;
  target: FixTarget;
}
