import { maxBy, range } from 'es-toolkit';
import type { Block, Sentence } from '../../text/sentences';
import type { Standing } from '../analysis';
import type { Rows } from '../backend';
import { AT, type Reading } from '../readings/readings';
import { toLogOdds } from '../scorer';

/** The columns of the model's logits, as `OUTPUTS` in models/training/network.py has them. */
const OUTPUT = { noise: 0, outside: 1, offTopic: 2, code: 3, headline: 4, roles: 5 };
const OTHER_ROLES = ['title', 'byline', 'caption', 'reference', 'comment', 'noise'] as const;

/** A sentence leaves the body at this probability. See the model card. */
const BODY_THRESHOLD = 0.6;
/** In log odds: a sentence with one chance in eight of being the headline scores one half at most. */
const HEADLINE_MARGIN = 2;
const LONGEST_HEADLINE = 250;

export interface Verdict {
  /** The log odds of noise, and the most that other evidence may raise them to. */
  raw: number;
  ceiling: number;
  standing: Standing;
  seemsOffTopic: boolean;
  seemsCode: boolean;
}

/** Reads the model's logits for the sentences of one window. */
export function readVerdicts(
  { data, columns }: Rows,
  sentences: readonly Sentence[],
  readings: readonly Reading[],
): Verdict[] {
  const logit = (i: number, column: number): number => data[i * columns + column];
  const chances = weighHeadlines(sentences, readings, (i) => logit(i, OUTPUT.headline));
  const [title, titleChance = 0] = maxBy([...chances], ([, chance]) => chance) ?? [];
  const others = range(1, OTHER_ROLES.length);
  return sentences.map(({ block }, i) => {
    const role = maxBy(others, (k) => logit(i, OUTPUT.roles + k))!;
    const seemsTitle = logit(i, OUTPUT.roles) > logit(i, OUTPUT.roles + role);
    const isTitle = block === title && (seemsTitle || titleChance > 0.5);
    const outside = logit(i, OUTPUT.outside) - toLogOdds(BODY_THRESHOLD);
    return {
      raw: logit(i, OUTPUT.noise),
      ceiling: -toLogOdds(Math.min(chances.get(block) ?? 0, 0.999)) - HEADLINE_MARGIN,
      standing: {
        outside: isTitle ? Math.max(outside, toLogOdds(Math.min(titleChance, 0.999))) : outside,
        otherwise: OTHER_ROLES[isTitle ? 0 : role],
      },
      seemsOffTopic: logit(i, OUTPUT.offTopic) > 0,
      seemsCode: logit(i, OUTPUT.code) > 0,
    };
  });
}

/**
 * Each block's chance of being the headline, which amid a page's menus looks like one of them.
 * The likeliest copy of a text takes the chances of all, so that one title stays and no more.
 */
function weighHeadlines(
  sentences: readonly Sentence[],
  readings: readonly Reading[],
  logitOf: (i: number) => number,
): Map<Block, number> {
  const byText = new Map<number, { best: number; odds: number }>();
  let total = 1;
  readings.forEach(({ [AT.textHash]: text }, i) => {
    const odds = Math.exp(logitOf(i));
    const { best, odds: earlier } = byText.get(text) ?? { best: i, odds: 0 };
    byText.set(text, { best: logitOf(i) > logitOf(best) ? i : best, odds: earlier + odds });
    total += odds;
  });
  const chances = new Map<Block, number>();
  for (const { best, odds } of byText.values()) {
    const { block } = sentences[best];
    if (block.length <= LONGEST_HEADLINE)
      chances.set(block, (chances.get(block) ?? 0) + odds / total);
  }
  return chances;
}
