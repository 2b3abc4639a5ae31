import type { SpeechCalls } from '../research/speech/main';
import type { Device, DeviceChoice, DeviceSetting } from '../runtime/devices/devices';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../scoring/analysis';
import type { ProfileCalls } from './process/profileCalls';
import type { SummaryCalls } from './process/summaryCalls';

export { type Device, DEVICES, type DeviceSetting } from '../runtime/devices/devices';

/** In UTF-16 code units. Longer documents belong on the command line. */
export const EDITOR_MAX_CHARACTERS = 5_000_000;
export const CLI_MAX_BYTES = 50_000_000;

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
  /** An absolute folder, or the id of a model in the hub's cache. The bundled encoder when absent. */
  encoder?: string;
  /** Where the choice of device is remembered. */
  stateFolder?: string;
  /** Bounds all that the engine keeps of earlier work. 192 MB when absent. */
  cacheBytes?: number;
  /** Leaves the timing of devices to another engine of the same pool. */
  skipTrials?: boolean;
}

/** What the parts of the engine process are handed. */
export interface EngineContext {
  script: string;
  modelsFolder: string;
  settings: EngineSettings;
  send: (message: EngineMessage) => void;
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

export interface Calls extends ProfileCalls, SpeechCalls, SummaryCalls {
  analyze: { input: AnalysisRequest; output: Analysis };
  doctor: { input: undefined; output: DoctorReport };
}

/** What answers each of these calls in the engine process. */
export type Handlers<Names extends keyof Calls = keyof Calls> = {
  [Name in Names]: (
    input: Calls[Name]['input'],
    observer: AnalysisObserver,
  ) => Promise<Calls[Name]['output']>;
};

export type Call = {
  [Name in keyof Calls]: { type: Name; input: Calls[Name]['input'] };
}[keyof Calls];

export type ClientMessage =
  | { type: 'start'; settings: EngineSettings }
  | { type: 'cancel'; id: number }
  /** Sent instead of `start`. The one answer is a `DeviceTrial`. */
  | { type: 'trial'; device: Device; threads: number }
  | (Call & { id: number });

export interface Failure {
  message: string;
  /** Absent from a `UserError`. */
  stack?: string;
}

export type EngineMessage =
  /** Sent once the models are loaded, and again whenever the device changes. */
  | { type: 'ready'; device: Device }
  | { type: 'unavailable'; failure: Failure }
  | { type: 'log'; line: string }
  | { type: 'progress'; id: number; fraction: number }
  | { type: 'provisional'; id: number; analysis: Analysis }
  | { type: 'result'; id: number; output: Calls[keyof Calls]['output'] }
  | { type: 'failure'; id: number; failure: Failure };
