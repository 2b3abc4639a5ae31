import { mapValues } from 'es-toolkit';
import type { Preset } from '../analysis';
import type { Thresholds } from '../profile';
import { toProbability } from '../scorer';

/** Probabilities, chosen on the held-out part of the training data. See the model card. */
export const CONTEXT_PRESETS = { cautious: 0.9, balanced: 0.75, aggressive: 0.5 };

/**
 * The thresholds of the presets. A profile raises any that would flag too much of its own clean
 * text.
 */
export function contextPresets(thresholds?: Thresholds): Record<Preset, number> {
  return mapValues(CONTEXT_PRESETS, (preset, name) =>
    thresholds ? Math.max(preset, toProbability(thresholds[name])) : preset,
  );
}
