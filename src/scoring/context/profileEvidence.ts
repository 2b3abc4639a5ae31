import { clamp } from 'es-toolkit';
import type { Thresholds } from '../profile';
import type { Measured } from '../scorer';

/** What the user's own profile says of a sentence, in log odds. */
export interface ProfileEvidence {
  /** To add to the model's. */
  added: number;
  /** That the sentence is foreign to the user's texts, which holds whatever the model says. */
  foreign: number;
}

/** Log odds for each `spread` of RMD, and where they are 0. Chosen on held-out training text. */
const WEIGHT = 4;
const NEUTRAL = -0.5;
/** Bounded, as a label or a heading is unlike most sentences of any genre. */
const [LEAST, MOST] = [-2, 3];
/** So many `spread`s past the threshold of `rmd`, a sentence of prose is as likely foreign as not. */
const FOREIGN = 0.3;
/** A document is of the profile's genre if this share of its prose is under that threshold. */
const FAMILIAR_SHARE = 0.4;

/**
 * What each sentence's RMD under the user's own Gaussians says. A profile says nothing of a
 * document of another genre, in which everything would be foreign.
 */
export function weighEvidence(
  distances: readonly Pick<Measured, 'mdIn' | 'mdBackground'>[],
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
