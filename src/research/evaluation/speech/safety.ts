import { groupBy, sortBy } from 'es-toolkit';
import { Random } from '../../random';
import type { Lexicon } from '../../speech/lexicon';
import { Mishearing } from '../../speech/mishearing';
import type { Transcript } from '../dataFolder';
import { flaggedShare } from '../evaluateProse';
import type { FindNoise, Measurement } from '../measurement';

const LEVEL = 5;
const POSITION = /-(\d+)$/;
const LAYOUTS = { 'one paragraph': ' ', 'a sentence a line': '\n' };

/** How much of what real recognisers wrote is flagged, beside the same speech written correctly. */
export async function* evaluateTranscripts(
  set: string,
  transcripts: readonly Transcript[],
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const recordings = groupRecordings(transcripts);
  if (recordings.length === 0) return;
  for (const [layout, separator] of Object.entries(LAYOUTS)) {
    const join = (field: 'hypothesis' | 'reference'): string[] =>
      recordings.map((sentences) => sentences.map((sentence) => sentence[field]).join(separator));
    yield await compare(`${set}, ${layout}`, join('hypothesis'), join('reference'), findNoise);
  }
}

/** Compares how much of a clean set is flagged with and without simulated recognition errors. */
export function evaluateMisheard(
  set: string,
  texts: readonly string[],
  { lexicon, seed }: { lexicon: Lexicon; seed: number },
  findNoise: FindNoise,
): Promise<Measurement> {
  const misheard = texts.map(
    (text) =>
      new Mishearing(text, 'text', lexicon, new Random(`${seed} ${text}`)).at({ level: LEVEL })
        .text,
  );
  return compare(`${set}, level ${LEVEL}`, misheard, texts, findNoise);
}

async function compare(
  name: string,
  misheard: readonly string[],
  correct: readonly string[],
  findNoise: FindNoise,
): Promise<Measurement> {
  const flaggedIn = async (texts: readonly string[]): Promise<number | undefined> =>
    flaggedShare(texts, await findNoise(texts, 'text'));
  const figures = { misheard: await flaggedIn(misheard), correct: await flaggedIn(correct) };
  return { table: 'Characters flagged in speech', name, n: misheard.length, figures };
}

/** The sentences of each recording by each recogniser, in spoken order. */
export function groupRecordings(transcripts: readonly Transcript[]): Transcript[][] {
  const ordered = sortBy(transcripts, [({ id }) => Number(id?.match(POSITION)?.[1] ?? 0)]);
  return Object.values(
    groupBy(ordered, ({ id, system }) => JSON.stringify([id?.replace(POSITION, ''), system])),
  );
}
