import type { Failure } from '../base/channel';
import type { NoteOptions } from '../formats/documents/note';
import type { PendingPage, Row } from '../formats/row';
import type { Device, DeviceChoice, DeviceSetting } from '../runtime/devices/devices';
import type { Summary, SummaryRequest } from '../runtime/seq2seq/request';
import type { Analysis, AnalysisRequest, ScoredSentence } from '../scoring/analysis';
import type { FindingOptions } from '../scoring/findings';
import type { SourceText } from '../scoring/fitting/excerpts';
import type { FitSummary } from '../scoring/fitting/fitProfile';
import type { Method } from '../scoring/methods';
import type { TextEdit } from '../text/edits';
import type { ProseFormat } from '../text/span';
import type { Asked } from './asked';
import type { AnalysisChange } from './changes';
import type { Columns } from './columns';
import type { Outcome } from './outcome';

export const DEFAULT_PROFILE = 'pages';
export const SHIPPED_PROFILES: readonly string[] = [DEFAULT_PROFILE, 'c4'];

export interface EngineSettings {
  /** `auto` when absent. */
  device?: DeviceSetting;
  /** CPU threads for the encoder. When absent or 0, up to four. */
  threads?: number;
  /** Folders, joined as in PATH, that hold the user's own CUDA libraries. */
  cudaLibraryPath?: string;
  /** The name of a shipped profile, or the path of a file. `pages` when absent. */
  profile?: string;
  /** The path of a correction that was fitted to a user's decisions. */
  tuning?: string;
  /** An absolute folder, or the id of a model in the hub's cache. The bundled encoder when absent. */
  encoder?: string;
  /** Used as `encoder`, but only if the profile was fitted with a custom encoder. */
  offeredEncoder?: string;
  /** Where the choice of device is remembered. */
  stateFolder?: string;
  /** Bounds all that the engine keeps of earlier work. 192 MB when absent. */
  cacheBytes?: number;
  /** Leaves the timing of devices to another engine of the same pool. */
  skipTrials?: boolean;
}

/** Shared by the modules of the engine process. */
export interface EngineContext {
  script: string;
  modelsFolder: string;
  settings: EngineSettings;
  send: (event: EngineEvent) => void;
}

export interface DoctorReport {
  runtime: string;
  platform: string;
  processor: string;
  threads: number;
  encoder: string;
  profile: string;
  requested: DeviceSetting;
  choice: DeviceChoice;
}

export interface FitRequest {
  name: string;
  clean: SourceText[];
  /**
   * Documents, or the name or path of a profile whose background is taken over. When absent it is
   * that of `pages`, or none with an encoder other than the bundled one.
   */
  background?: string | { name: string; documents: SourceText[] };
  /** When absent, every method that there is enough text for. */
  methods?: Method[];
  /** A sample of this size is taken from the clean text, and another from the background. */
  maxCharacters?: number;
}

interface FitResult extends FitSummary {
  /** The contents of the profile's file. */
  profile: string;
}

interface EncoderReport {
  /** Changes whenever the encoder's embeddings would. */
  id: string;
  /** Absent for the bundled encoder. */
  name?: string;
  /** Why the profile cannot be used with it. */
  mismatch?: string;
}

/** One text of a bulk run, and what the engine should do with it. */
export interface EngineJob {
  asked: Asked;
  /** The whole row, if it is a page. */
  row: Pick<AnalysisRequest, 'format' | 'markup' | 'layout' | 'parts'> &
    Pick<Row, 'text' | 'mainParts' | 'isFile' | 'metadata'>;
  /** The row is converted first. */
  page?: PendingPage;
  /** The engine also decides, and gives the outcome in place of the analysis. */
  cleaning?: Writing & { options: FindingOptions };
}

/** How a cleaned text is written. */
export interface Writing {
  to?: ProseFormat;
  /** Even if no body would be left. */
  force?: boolean;
  /** Set if a page is to be written as a note. */
  note?: NoteOptions;
}

export interface JobResult {
  /** The page, converted or with a problem. */
  row?: Row;
  analysis?: Analysis;
  outcome?: Outcome;
  /** What is written for a page that is cleaned. */
  converted?: string;
  failure?: Failure;
}

/** The sentences of all the analyses travel together, and each analysis holds only its count. */
export interface BatchResult {
  results: (Omit<JobResult, 'analysis'> & {
    analysis?: Omit<Analysis, 'sentences'> & { sentences: number };
  })[];
  sentences: Columns<ScoredSentence>;
}

/** Asks for the analysis of a new version of an open document. */
export interface DocumentCall {
  id: number;
  version: number;
  asked: Omit<AnalysisRequest, 'text'>;
}

export interface Calls {
  open: { input: DocumentCall & { text: string }; output: AnalysisChange; provisional: Analysis };
  /** Gives nothing if the engine does not know the version `base`, which `edit` was made to. */
  change: {
    input: DocumentCall & { base: number; edit: TextEdit };
    output: AnalysisChange | undefined;
    provisional: Analysis;
  };
  close: { input: number; output: undefined };
  batch: { input: EngineJob[]; output: BatchResult };
  analyze: { input: AnalysisRequest; output: AnalysisChange; provisional: Analysis };
  doctor: { input: undefined; output: DoctorReport };
  fit: { input: FitRequest; output: FitResult };
  describeEncoder: { input: undefined; output: EncoderReport };
  summarize: { input: SummaryRequest; output: Summary[] };
}

/** The first message to a new process. */
export interface Start {
  type: 'start';
  settings: EngineSettings;
}

export type EngineEvent =
  /** Sent once the models are loaded, and again whenever the device changes. */
  | { type: 'ready'; device: Device }
  | { type: 'unavailable'; failure: Failure }
  | { type: 'log'; line: string };
