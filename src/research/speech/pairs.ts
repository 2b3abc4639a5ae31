import type { TextFormat } from '../../text/span';
import type { Random } from '../random';
import type { Language } from './language';
import { type Misheard, type Strength, TRAINING_LEVELS } from './levels';
import { Mishearing } from './mishearing';

/** `mixed` draws one of the training levels for each text. */
export type LevelChoice = number | 'mixed';
export type Strengths = { levels: readonly LevelChoice[] } | { wer: number };

export type Version = Misheard & Strength;

export interface Versions {
  /** One for each strength that was asked for. */
  versions: Version[];
  /** Whether the text has enough words to stay in a dataset. */
  isKept: boolean;
}

/**
 * A row is kept only if it can take the highest level asked for, and never less than the highest
 * training level, so that separate runs at levels 0 to 5 keep the same rows.
 */
export function mishear(
  { text, format }: { text: string; format: TextFormat },
  strengths: Strengths,
  language: Language,
  random: Random,
): Versions {
  const mishearing = new Mishearing(text, format, language, random);
  const versionAt = (strength: Strength): Version => ({ ...mishearing.at(strength), ...strength });
  if ('wer' in strengths) {
    return { versions: [versionAt(strengths)], isKept: mishearing.canTake(strengths) };
  }
  const drawn = random.pick(TRAINING_LEVELS);
  const levels = strengths.levels.map((level) => (level === 'mixed' ? drawn : level));
  return {
    versions: levels.map((level) => versionAt({ level })),
    isKept: mishearing.canTake({ level: Math.max(...levels, ...TRAINING_LEVELS) }),
  };
}
