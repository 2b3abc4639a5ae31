import type { Random } from '../../../src/research/random';
import type { Corpus } from '../corpus';
import { CREDITS, fill, MAKERS } from './templates';

const LEAD = /^.{4,45}?(?: (?:by|par|por|pela|von|door|przez|av|di)\b:?|:) (?=\S)/i;

/** A real credit or advert. The real ones name few makers, so half get another. */
export function drawCredit(inventions: Corpus['inventions'], random: Random): string {
  if (random.chance(0.22)) return fill(random.pick(CREDITS), random);
  const { text } = random.pick(inventions.filter(({ isGoodbye }) => !isGoodbye));
  const lead = LEAD.exec(text)?.[0];
  const named = lead && random.chance(0.5) ? lead + fill(random.pick(MAKERS), random) : text;
  const framed = random.chance(0.08) ? `[${named}]` : named;
  return random.chance(0.08) ? framed.toUpperCase() : framed;
}
