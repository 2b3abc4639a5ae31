import type { EngineOptions } from '../engine/client';
import type { Failure } from '../engine/protocol';
import type { Kind, Method, Threshold } from '../scoring/analysis';
import type { SourceText } from '../scoring/fitting/excerpts';
import type { ReviewRequest, ReviewState } from './messages/reviewPanel';
import type { FileResult, WorkspaceSetup } from './scan/workspaceScan';
import type { CopySummary } from './session/results';

/** The editor's settings for one kind of file. */
export interface ScanSettings {
  field: string;
  encoding: string;
  method: Method;
  threshold: Threshold;
  kinds: Kind[];
  kept: ReadonlySet<string>;
}

export interface ReviewSetup extends ScanSettings {
  /** A path. */
  dataset: string;
  engine: EngineOptions;
  /** The folder that holds every dataset's scans. */
  cacheFolder: string;
}

export interface Jobs {
  /** Settles once the whole dataset is scanned. The other jobs on a dataset come after it is sent. */
  review: { input: ReviewSetup; output: undefined };
  request: { input: ReviewRequest; output: undefined };
  writeCopy: { input: string; output: CopySummary };
  confirmedTexts: { input: undefined; output: SourceText[] };
  scanWorkspace: { input: WorkspaceSetup; output: undefined };
}

export type Job = { [Name in keyof Jobs]: { type: Name; input: Jobs[Name]['input'] } }[keyof Jobs];

export type HostMessage = (Job | { type: 'cancel' }) & { id: number };

/** What the process tells without being asked. */
export type ReviewEvent =
  | { type: 'state'; state: ReviewState }
  | { type: 'file'; file: FileResult }
  | { type: 'log'; line: string };

export type ProcessMessage =
  | ReviewEvent
  | { type: 'progress'; id: number; fraction: number }
  | { type: 'result'; id: number; output: Jobs[keyof Jobs]['output'] }
  | { type: 'failure'; id: number; failure: Failure };
