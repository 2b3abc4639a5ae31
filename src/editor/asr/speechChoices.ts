import * as vscode from 'vscode';
import * as z from 'zod';
import {
  MAX_LEVEL,
  prepositionShare,
  type Strength,
  TEST_LEVELS,
} from '../../research/speech/levels';
import { askNumber, Seed, TITLE } from '../injection/askNumber';

const USUAL_LEVEL = 3;
const USUAL_RATE = 0.15;
const Rate = z.number().min(0).max(1);

export const SpeechChoices = z.object({
  kind: z.literal('asr'),
  level: z.int().min(0).max(MAX_LEVEL).default(USUAL_LEVEL),
  /** Takes the place of the level. */
  wer: Rate.optional(),
  seed: Seed,
});
export type SpeechChoices = z.infer<typeof SpeechChoices>;

/** Absent when the user backs out. */
export async function askStrength(): Promise<Strength | undefined> {
  const levels = TEST_LEVELS.filter((level) => level > 0).map((level) => ({
    label: `Level ${level}`,
    description: `${level === 1 ? '1 word' : `${level} words`} in each sentence, and ${Math.round(100 * prepositionShare(level))}% of prepositions`,
    level,
  }));
  const byRate = { label: 'A word error rate…', level: undefined };
  const picked = await vscode.window.showQuickPick([...levels, byRate], {
    title: TITLE,
    placeHolder: 'How much is misheard',
  });
  if (!picked) return undefined;
  if (picked.level !== undefined) return { level: picked.level };
  const wer = await askNumber(
    Rate.default(USUAL_RATE),
    'The share of words that are misheard',
    'a number from 0 to 1',
  );
  return wer === undefined ? undefined : { wer };
}
