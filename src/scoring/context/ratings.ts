import { maxBy } from 'es-toolkit';
import { CATEGORIES } from '../../text/category';
import type { Block, Sentence } from '../../text/document';
import type { BodyOdds } from '../analysis';
import type { FloatMatrix } from '../backend';
import { type Rating, toLogOdds, toProbability } from '../scorer';
import { explain } from './kinds';
import { COLUMN, OTHER_ROLES, type Prediction, sharedOffTopic } from './outputs';
import type { ProfileEvidence } from './profileEvidence';

/** A sentence counts as outside the body from this probability on. See the model card. */
const BODY_THRESHOLD = 0.6;
const LONGEST_HEADLINE = 250;
/** In log odds. A sentence below this cannot be the headline. */
const LEAST_HEADLINE = -7;

/** Reads the model's logits for the sentences of one window. `evidence` has an entry for each. */
export function rateSentences(
  { features, logits }: Prediction,
  sentences: readonly Sentence[],
  evidence?: readonly ProfileEvidence[],
): Rating[] {
  const { data, columns } = logits;
  const [title, titleChance = 0] = findHeadline(logits, sentences) ?? [];
  const mostOffTopic = sharedOffTopic({ features, logits });
  const bodyLogOdds = toLogOdds(BODY_THRESHOLD);
  const ratings: Rating[] = [];
  for (let i = 0; i < sentences.length; i++) {
    const { block } = sentences[i];
    const row = i * columns;
    const noise = data[row + COLUMN.noise];
    const offTopic = Math.min(data[row + COLUMN.offTopic], mostOffTopic);
    const foreign = evidence?.[i].foreign ?? -Infinity;
    const raw = Math.max(Math.max(noise, offTopic) + (evidence?.[i].added ?? 0), foreign);

    const roles = row + COLUMN['is title'];
    const role = 1 + findHighest(data, roles + 1, OTHER_ROLES.length - 1);
    const isTitle = block === title && (titleChance > 0.5 || data[roles] > data[roles + role]);
    const otherRole: BodyOdds['otherRole'] = isTitle ? 'title' : OTHER_ROLES[role];
    let against = data[row + COLUMN.outside] - bodyLogOdds;
    if (isTitle) against = Math.max(against, toLogOdds(Math.min(titleChance, 0.999)));

    const bar = Math.max(0, noise);
    const { kind, category, reason } = explain(features, i, {
      category: CATEGORIES[findHighest(data, row + COLUMN[CATEGORIES[0]], CATEGORIES.length)],
      seemsCode: data[row + COLUMN.code] > 0,
      seemsComment: otherRole === 'comment',
      foreignTo: foreign > bar ? 'profile' : offTopic > bar ? 'text' : undefined,
    });
    const body = { against, otherRole };
    ratings.push({ score: toProbability(raw), raw, kind, category, reason, body });
  }
  return ratings;
}

/** Whether the window is only an error page, a bot check, a consent wall or a paywall. */
export function seemsWall({ logits }: Prediction): boolean {
  return logits.data[COLUMN.wall] > 0;
}

/** Which of the `count` values from `first` on is the highest. */
function findHighest(values: Float32Array, first: number, count: number): number {
  let best = 0;
  for (let k = 1; k < count; k++) if (values[first + k] > values[first + best]) best = k;
  return best;
}

/**
 * The block that is most likely the headline, with its probability. A page often repeats its
 * headline, so the likeliest copy is given the probability of all copies.
 */
function findHeadline(
  { data, columns }: FloatMatrix,
  sentences: readonly Sentence[],
): [Block, number] | undefined {
  const byText = new Map<number, { block: Block; logit: number; odds: number }>();
  let total = 1;
  for (let i = 0; i < sentences.length; i++) {
    const logit = data[i * columns + COLUMN.headline];
    const odds = Math.exp(logit);
    total += odds;
    if (logit < LEAST_HEADLINE) continue;
    const { hash, block } = sentences[i];
    const best = byText.get(hash);
    if (!best) byText.set(hash, { block, logit, odds });
    else {
      best.odds += odds;
      if (logit > best.logit) [best.block, best.logit] = [block, logit];
    }
  }
  const chances = new Map<Block, number>();
  for (const { block, odds } of byText.values()) {
    if (block.length <= LONGEST_HEADLINE)
      chances.set(block, (chances.get(block) ?? 0) + odds / total);
  }
  return maxBy([...chances], ([, chance]) => chance);
}
