import { clamp, mapValues } from 'es-toolkit';
import type { Preset } from './analysis';
import { CONTEXT_PRESETS, toProbability } from './contextMethod';
import type { Thresholds } from './profile';

/** Log odds for each `spread` of RMD, and where they are 0. Chosen on held-out training text. */
const WEIGHT = 4;
const NEUTRAL = -0.5;
/** Bounded, so that a profile of the wrong genre cannot overrule the model. */
const LEAST = -2;
const MOST = 3;

/** What a sentence's RMD under the user's own Gaussians adds to the context model's log odds. */
export function weighEvidence(rmd: number, { balanced, spread }: Thresholds): number {
  return clamp(WEIGHT * ((rmd - balanced) / spread - NEUTRAL), LEAST, MOST);
}

/** A profile raises a preset that would flag too much of its clean text, and lowers none. */
export function contextPresets(thresholds?: Thresholds): Record<Preset, number> {
  return mapValues(CONTEXT_PRESETS, (preset, name) =>
    thresholds ? Math.max(preset, toProbability(thresholds[name])) : preset,
  );
}
