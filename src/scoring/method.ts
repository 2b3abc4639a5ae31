import type { Sentence } from '../text/sentences';
import type { Preset } from './analysis';
import type { Explanation } from './kinds';
import type { Reading } from './readings';
import type { Window } from './windows';

export interface Verdict extends Explanation {
  score: number;
  raw: number;
}

export interface WindowInput {
  window: Window;
  /** The whole document's. */
  sentences: readonly Sentence[];
  /** The window's, margins included. */
  readings: readonly Reading[];
}

export interface Scorer {
  presets: Record<Preset, number>;
  /** Gives a verdict for each sentence of the window's core. */
  score(input: WindowInput): Promise<Verdict[]>;
}

/** Holds the work that an edit does not undo. It may forget anything at any time. */
export interface Cache {
  get(key: string): Float32Array | undefined;
  set(key: string, value: Float32Array): unknown;
}
