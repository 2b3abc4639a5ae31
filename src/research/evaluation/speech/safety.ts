import { Random } from '../../random';
import type { Language } from '../../speech/language';
import { Mishearing } from '../../speech/mishearing';
import { evaluateFalseAlarms } from '../evaluateProse';
import type { Judge, Measurement } from '../judge';
import { groupRecordings, type Transcript } from './transcripts';

const LEVEL = 5;
const LAYOUTS = { 'one paragraph': ' ', 'a sentence a line': '\n' };

/** How much of what real recognisers wrote is flagged, beside the same speech written correctly. */
export async function* evaluateTranscripts(
  set: string,
  transcripts: readonly Transcript[],
  judge: Judge,
): AsyncGenerator<Measurement> {
  const recordings = groupRecordings(transcripts);
  if (recordings.length === 0) return;
  for (const [layout, separator] of Object.entries(LAYOUTS)) {
    const join = (field: 'hypothesis' | 'reference'): string[] =>
      recordings.map((sentences) => sentences.map((sentence) => sentence[field]).join(separator));
    yield await compare(`${set}, ${layout}`, join('hypothesis'), join('reference'), judge);
  }
}

/** How much of a clean set is flagged once it is misheard, beside the set as it is. */
export function evaluateMisheard(
  set: string,
  texts: readonly string[],
  { language, seed }: { language: Language; seed: number },
  judge: Judge,
): Promise<Measurement> {
  const misheard = texts.map(
    (text) =>
      new Mishearing(text, 'text', language, new Random(`${seed} ${text}`)).at({ level: LEVEL })
        .text,
  );
  return compare(`${set}, level ${LEVEL}`, misheard, texts, judge);
}

async function compare(
  name: string,
  misheard: readonly string[],
  correct: readonly string[],
  judge: Judge,
): Promise<Measurement> {
  const flaggedIn = async (texts: readonly string[]): Promise<number | undefined> =>
    (await evaluateFalseAlarms(name, texts, judge)).figures.flagged;
  const figures = { misheard: await flaggedIn(misheard), correct: await flaggedIn(correct) };
  return { table: 'Characters flagged in speech', name, n: misheard.length, figures };
}
