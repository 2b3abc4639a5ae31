import { CATEGORIES } from '../../text/category';
import type { FloatMatrix } from '../backend';

export const OTHER_ROLES = ['title', 'byline', 'caption', 'reference', 'comment', 'noise'] as const;

/** The columns of the model's logits. Training writes their names into the model. */
export const OUTPUTS = [
  ...(['noise', 'offTopic', 'code', 'wall'] as const),
  ...CATEGORIES,
  ...(['outside', 'headline'] as const),
  ...OTHER_ROLES.map((role) => `is ${role}` as const),
];

export const COLUMN = Object.fromEntries(OUTPUTS.map((name, i) => [name, i])) as Record<
  (typeof OUTPUTS)[number],
  number
>;

/** A sentence or two that seem foreign are nearly always a digression, and so are a few in a long text. */
const [FEWEST_OFF_TOPIC, LEAST_OFF_TOPIC_SHARE] = [3, 0.04];

/** The log odds of being off-topic that enough of a window's sentences reach. */
export function sharedOffTopic(
  { data, columns }: FloatMatrix,
  counts: (sentence: number) => boolean = () => true,
): number {
  const logOdds = new Float32Array(data.length / columns);
  for (let i = 0; i < logOdds.length; i++)
    logOdds[i] = counts(i) ? data[i * columns + COLUMN.offTopic] : -Infinity;
  const enough = Math.max(FEWEST_OFF_TOPIC, Math.ceil(LEAST_OFF_TOPIC_SHARE * logOdds.length));
  return logOdds.sort().at(-enough) ?? -Infinity;
}
