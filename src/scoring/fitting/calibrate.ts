import type { Preset } from '../analysis';
import type { Excerpt, Task } from '../method';
import type { Thresholds } from '../profile';

/** Of the raw values of held-out clean text. */
const PERCENTILES: Record<Preset, number> = { cautious: 99.8, balanced: 99, aggressive: 95 };
const LEAST_SPREAD = 1e-6;

type RawValues = (excerpt: Excerpt, task: Task) => Promise<{ raw: number }[]>;

/** Scores every `stride`th unit of the held-out text, and sets the thresholds by those values. */
export async function calibrate(
  measure: RawValues,
  heldOut: readonly Excerpt[],
  { signal, onProgress }: Task,
  stride = 1,
): Promise<Thresholds> {
  const values: number[] = [];
  let seen = 0;
  const wants = stride > 1 ? () => seen++ % stride === 0 : undefined;
  for (const [i, excerpt] of heldOut.entries()) {
    for (const { raw } of await measure(excerpt, { signal, wants })) values.push(raw);
    onProgress?.((i + 1) / heldOut.length);
  }
  return thresholdsOf(values);
}

export function thresholdsOf(values: readonly number[], percentiles = PERCENTILES): Thresholds {
  const sorted = Float64Array.from(values).sort();
  // Rounded up to the next value, so that a small sample errs towards keeping text.
  const at = (percent: number): number => sorted[Math.ceil(((sorted.length - 1) * percent) / 100)];
  const balanced = at(percentiles.balanced);
  return {
    cautious: justAbove(at(percentiles.cautious)),
    balanced: justAbove(balanced),
    aggressive: justAbove(at(percentiles.aggressive)),
    spread: Math.max(LEAST_SPREAD, Number((balanced - at(50)).toPrecision(6))),
  };
}

/** A score at the threshold is flagged, and a line that recurs in clean text may lie just there. */
function justAbove(value: number): number {
  return Number((value + 1e-5 * Math.abs(value) + LEAST_SPREAD).toPrecision(7));
}
