import { clamp } from 'es-toolkit';
import type { Thresholds } from '../profile';
import type { Distances } from '../scorer';

/** What the user's own profile says of a sentence, in log odds. */
export interface ProfileEvidence {
  /** This is added to the model's log odds. */
  added: number;
  /** The log odds that the sentence is unlike the user's texts. The final score is at least this. */
  foreign: number;
}

/**
 * Evidence is `WEIGHT` log odds for each `spread` by which RMD exceeds `NEUTRAL`. Both were chosen
 * on held-out training text.
 */
const WEIGHT = 4;
const NEUTRAL = -0.5;
/**
 * The added evidence is bounded, because labels and headings are unlike most sentences of any
 * genre.
 */
const [LEAST, MOST] = [-2, 3];
/**
 * At this many `spread`s above the threshold of `rmd`, a sentence of prose has even odds of being
 * foreign.
 */
const FOREIGN = 0.3;
/** A document is of the profile's genre if this share of its prose is under that threshold. */
const FAMILIAR_SHARE = 0.4;

/**
 * Turns each sentence's RMD under the user's Gaussians into evidence. There is none for a document
 * of another genre, in which every sentence would look foreign.
 */
export function weighEvidence(
  distances: readonly Distances[],
  isProse: (i: number) => boolean,
  { balanced, spread }: Thresholds,
): ProfileEvidence[] | undefined {
  const excesses = distances.map(
    ({ mdIn, mdBackground }) => (mdIn - mdBackground - balanced) / spread,
  );
  const ofProse = excesses.filter((_, i) => isProse(i));
  const judged = ofProse.length > 0 ? ofProse : excesses;
  if (judged.filter((excess) => excess < 0).length < FAMILIAR_SHARE * judged.length)
    return undefined;
  return excesses.map((excess, i) => ({
    added: clamp(WEIGHT * (excess - NEUTRAL), LEAST, MOST),
    foreign: isProse(i) ? Math.min(WEIGHT * (excess - FOREIGN), MOST) : -Infinity,
  }));
}
