// A threshold only means something for the scores that it was chosen on, so each names its scorer.
import { basename } from 'node:path';
import { identifyScorer, type Scoring } from '../../engine/identity';
import { DEFAULT_PROFILE } from '../../engine/protocol';
import { TRAITS } from '../../scoring/methods';
import type { SettledThreshold } from './decisions';

const TUNED = ', tuned by ';

export interface ScorerLabel {
  /** The method, and the names of the profile, the encoder and the tuning. */
  scorer: string;
  /** From `identifyScorer`. */
  identity: string;
}

export async function labelScorer(scoring: Scoring): Promise<ScorerLabel> {
  const { method, bodyOnly } = scoring;
  const { profile, encoder, tuning } = scoring.engine;
  const models = [method, basename(profile || DEFAULT_PROFILE), encoder && basename(encoder)];
  const scorer = [
    models.join(' ').trim(),
    bodyOnly ? ', body only' : '',
    tuning && TRAITS[method].usesContextModel ? TUNED + basename(tuning) : '',
  ].join('');
  return { scorer, identity: await identifyScorer(scoring) };
}

/**
 * The latest threshold that was settled for this scorer. One from Winnow 0.1.0 has no identity, so
 * it is matched by the scorer's name, unless a later one has that name too.
 */
export function thresholdFor(
  settled: readonly SettledThreshold[],
  { scorer, identity }: ScorerLabel,
): SettledThreshold | undefined {
  const lastNamed = settled.findLast((each) => each.scorer === scorer);
  return settled.findLast((each) =>
    each.identity ? each.identity === identity : each === lastNamed,
  );
}

/** Says why the threshold that was settled last is not used, if it is not. */
export function whyNotUsed(
  settled: readonly SettledThreshold[],
  label: ScorerLabel,
): string | undefined {
  const last = settled.at(-1);
  if (!last || last === thresholdFor(settled, label)) return undefined;
  const [untuned, tuning] = label.scorer.split(TUNED);
  const cause =
    last.scorer === label.scorer
      ? `since then the profile${tuning ? ' or the tuning' : ''} was fitted again, or Winnow’s model was updated`
      : last.scorer === untuned
        ? `it was settled before the tuning ${tuning}, which changes the scores`
        : `it was settled for another method, profile, encoder or tuning (“${last.scorer}”, not “${label.scorer}”)`;
  return `The settled threshold of ${last.threshold} is not used, because ${cause}. Settle it again in the review.`;
}
